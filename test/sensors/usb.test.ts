import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { barcodeReader, readScale } from '../../server/sensors/usb/reports.ts';
import { UsbDevices } from '../../server/sensors/usb/usb-devices.ts';

const bus = vi.hoisted(() => ({ devices: [], handles: {}, fault: undefined }));
vi.mock('node-hid', () => ({
  devicesAsync: async () => (bus.fault ? Promise.reject(new Error(bus.fault)) : bus.devices),
  HIDAsync: {
    async open(path) {
      if (path === 'locked') throw new Error(`cannot open device with path ${path}`);
      bus.handles[path] = Object.assign(new EventEmitter(), {
        close: vi.fn(async () => {}),
        sendFeatureReport: vi.fn(async () => bus.onFeatureReport?.() ?? 2),
      });
      return bus.handles[path];
    },
  },
}));

const SCALE = { path: 'scale', vendorId: 0x0922, productId: 0x8009, usagePage: 0x8d, usage: 0x20, product: 'S250' };
const SCANNER = { path: 'scanner', vendorId: 0x0c2e, productId: 0x0b8f, usagePage: 0x8c, usage: 2 };
const PEDAL = { path: 'pedal', vendorId: 0x05f3, productId: 0x00ff, usagePage: 0x0c, usage: 3 };
const KEYBOARD = { path: 'keyboard', vendorId: 0x046d, productId: 0xc31c, usagePage: 1, usage: 6 };
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');

function barcodeReport(text, hasMore = false, lead = '') {
  const report = Buffer.alloc(64);
  report.set([2, text.length]);
  report.write(`${lead}]Q1${text}`, 2);
  report[63] = Number(hasMore);
  return report;
}

function open() {
  Object.assign(bus, { devices: [], handles: {}, fault: undefined, onFeatureReport: undefined });
  const usb = new UsbDevices(5);
  onTestFinished(() => usb.close());
  const heard = [];
  for (const name of ['weight', 'code', 'button']) usb.on(name, (value) => heard.push([name, value]));
  const plug = async (device) => {
    bus.devices = [KEYBOARD, device];
    const handle = await vi.waitUntil(() => usb.devices.length > 0 && bus.handles[device.path], { timeout: 20_000 });
    return (...reports) => reports.map((report) => handle.emit('data', report));
  };
  return { usb, heard, plug };
}

test.each([
  ['03 04 0C FE 11 03', 'settled', 7.85 * 0.45359237],
  ['03 04 0B FF 6F 04', 'settled', (113.5 / 16) * 0.45359237],
  ['03 02 0B FF 00 00', 'empty', 0],
  ['03 06 03 FF FF FF', 'fault', 0],
])("a scale's report %s is %s", (report, state, weightKg) => {
  expect(readScale(hex(report))).toEqual({ state, weightKg: expect.closeTo(weightKg, 6) });
});

test('a weight counts only while it is fresh, settled and human, on a scale that is plugged in', async () => {
  const { usb, heard, plug } = open();
  const send = await plug(SCALE);
  const [stale, moving, settled, parcel] = [
    '03 04 03 FF 20 03',
    '03 03 03 FF 58 02',
    '03 04 03 FF CB 02',
    '03 04 0C FE 11 03',
  ].map(hex);
  send(stale, moving, settled, settled, parcel, settled);
  expect(usb.weightKg).toBe(71.5);
  bus.devices = [];
  await vi.waitUntil(() => usb.devices.length === 0, { timeout: 20_000 });
  expect(heard.map(([, weightKg]) => weightKg)).toEqual([71.5, undefined, 71.5, undefined]);
  expect(Object.keys(bus.handles)).toEqual(['scale']);
  expect(bus.handles.scale.close).toHaveBeenCalled();
});

test("a scanner's reports are joined into codes, and it is opened again after an error", async () => {
  const { heard, plug } = open();
  (await plug(SCANNER))(barcodeReport('x'.repeat(56), true), barcodeReport('end\r'));
  expect(bus.handles.scanner.sendFeatureReport).toHaveBeenCalledWith([0xfe, 1]);
  const failed = bus.handles.scanner;
  bus.handles = {};
  failed.emit('error', new Error('could not read from HID device'));
  (await plug(SCANNER))(barcodeReport('4006381333931', false, '\0'));
  expect(heard).toEqual([
    ['code', `${'x'.repeat(56)}end`],
    ['code', '4006381333931'],
  ]);
});

test('a scanner that fails while it is being set up is opened again', async () => {
  open();
  const failed = await new Promise((resolve) => {
    bus.devices = [SCANNER];
    bus.onFeatureReport = () => {
      bus.onFeatureReport = undefined;
      bus.handles.scanner.emit('error', new Error('could not read from HID device'));
      resolve(bus.handles.scanner);
    };
  });
  await expect.poll(() => bus.handles.scanner, { timeout: 20_000 }).not.toBe(failed);
  expect(failed.close).toHaveBeenCalled();
});

test('a pedal counts once for each press', async () => {
  const { heard, plug } = open();
  (await plug(PEDAL))(...['0200', '0300', '0000', '0400', '0000'].map(hex));
  expect(heard.map(([name]) => name)).toEqual(['button', 'button']);
});

test('a missing library or permission is reported with its cure', async () => {
  const { usb } = open();
  bus.fault = 'libusb-1.0.so.0: cannot open shared object file';
  await expect.poll(() => usb.fault, { timeout: 20_000 }).toMatch(/install libusb/);
  Object.assign(bus, { fault: undefined, devices: [{ ...SCALE, path: 'locked' }] });
  await expect.poll(() => usb.devices[0]?.fault, { timeout: 20_000 }).toMatch(/udev/);
});

test('no report throws, and an endless code is dropped', () => {
  const read = barcodeReader();
  fc.assert(
    fc.property(fc.constantFrom('03', '02 ff 5d', ''), fc.uint8Array({ maxLength: 70, size: 'max' }), (start, rest) => {
      const report = Buffer.concat([hex(start), rest]);
      expect(readScale(report)?.weightKg ?? 0).toBeGreaterThanOrEqual(0);
      expect(read(report)).not.toBe('');
    }),
    { seed: 1, numRuns: 500 },
  );
  for (let count = 0; count < 200; count++) read(barcodeReport('x'.repeat(56), true));
  expect(read(barcodeReport('end'))).toBeUndefined();
});
