import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

const root = fileURLToPath(new URL('client/', import.meta.url));

/** glTF-Transform imports these for its NodeIO, which nothing here uses. */
const withoutNodeIo: Plugin = {
  name: 'without-node-io',
  enforce: 'pre',
  resolveId: (id, importer) =>
    /^node:(fs|path)$/.test(id) && importer?.includes('@gltf-transform') ? '\0nothing' : null,
  load: (id) => (id === '\0nothing' ? 'export {}' : null),
};

/** The library for browsers has glTF-Transform built in, so that its users' bundlers meet no Node module. */
const library: UserConfig = {
  plugins: [withoutNodeIo],
  build: {
    outDir: 'dist/browser',
    minify: false,
    lib: { entry: 'models/index.ts', formats: ['es'], fileName: 'index' },
    rollupOptions: { external: ['three', 'zod', 'cbor-x', 'd3-random'] },
  },
};

const pages: UserConfig = {
  root,
  plugins: [withoutNodeIo],
  worker: { format: 'es' },
  build: {
    outDir: '../dist/pages',
    emptyOutDir: true,
    assetsDir: 'app',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    rollupOptions: {
      checks: { pluginTimings: false },
      input: readdirSync(root)
        .filter((name) => name.endsWith('.html'))
        .map((name) => root + name),
    },
  },
};

export default defineConfig(({ mode }) => (mode === 'library' ? library : pages));
