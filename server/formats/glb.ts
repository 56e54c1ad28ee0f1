export * from '../../models/formats/glb.ts';
