// The scale, the barcode scanner and the button. Each is optional, and may be plugged in or out at any time.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Device, HIDAsync } from 'node-hid';
import { WEIGHT_RANGE_KG } from '../../../models/body/answers.ts';
import { barcodeReader, readScale } from './reports.ts';

export type UsbKind = 'scale' | 'scanner' | 'button';

export interface UsbDevice {
  kind: UsbKind;
  name: string;
  fault?: string;
}

/** node-hid has no event for a new device. */
const POLL_MS = 2000;
const HONEYWELL = 0x0c2e;
const SEND_BARCODES_AS_REPORTS = [0xfe, 1];
const PEDAL = { vendorId: 0x05f3, productId: 0x00ff };

function kindOf({ usagePage, usage, vendorId, productId }: Device): UsbKind | undefined {
  if (usagePage === 0x8d) return 'scale';
  if (usagePage === 0x8c && usage === 2) return 'scanner';
  return vendorId === PEDAL.vendorId && productId === PEDAL.productId ? 'button' : undefined;
}

export class UsbDevices extends EventEmitter<{
  weight: [number | undefined];
  code: [string];
  button: [];
  notice: [string];
}> {
  /** The settled weight of a person who is on the scale now. */
  weightKg?: number;
  /** Why USB devices cannot be listed at all. */
  fault?: string;
  private readonly plugged = new Map<string, UsbDevice & { handle?: HIDAsync }>();
  private readonly closing = new AbortController();
  private readonly polling: Promise<void>;

  constructor(pollMs = POLL_MS) {
    super();
    this.polling = this.poll(pollMs);
  }

  get devices(): UsbDevice[] {
    return [...this.plugged.values()].map(({ kind, name, fault }) => ({ kind, name, fault }));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.polling;
    await Promise.all([...this.plugged.keys()].map((path) => this.drop(path)));
  }

  private async poll(pollMs: number): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        await this.update(await import('node-hid'));
        this.fault = undefined;
      } catch (error) {
        this.fault = `USB devices cannot be listed. On Linux, install libusb-1.0-0. (${(error as Error).message.split('\n')[0]})`;
      }
      await sleep(pollMs, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  private async update(hid: typeof import('node-hid')): Promise<void> {
    const found = (await hid.devicesAsync()).filter(kindOf);
    for (const path of this.plugged.keys()) if (!found.some((device) => device.path === path)) await this.drop(path);
    for (const device of found) {
      const { path = '', product, vendorId } = device;
      if (this.plugged.get(path)?.handle) continue;
      const kind = kindOf(device) as UsbKind;
      const entry: UsbDevice & { handle?: HIDAsync } = { kind, name: product || `USB ${kind}` };
      try {
        entry.handle = await hid.HIDAsync.open(path);
        // Listed before it is listened to, so that an early error drops it.
        this.plugged.set(path, entry);
        this.emit('notice', `The ${kind} is connected.`);
        entry.handle.on('error', () => void this.drop(path));
        entry.handle.on('data', this.listenerFor(entry));
        // Newer models need no telling, and may refuse it.
        if (kind === 'scanner' && vendorId === HONEYWELL)
          await entry.handle.sendFeatureReport(SEND_BARCODES_AS_REPORTS).catch(() => {});
      } catch {
        entry.fault =
          'It cannot be opened. Close any other program that uses it; on Linux, add the udev rule in docs/kiosk-setup.md.';
        this.plugged.set(path, entry);
      }
    }
  }

  private listenerFor(device: UsbDevice): (report: Buffer) => void {
    if (device.kind === 'scanner') {
      const read = barcodeReader();
      return (report) => {
        const code = read(report);
        if (code) this.emit('code', code);
      };
    }
    if (device.kind === 'button') {
      let wasDown = false;
      return ([pedals]) => {
        if (pedals && !wasDown) this.emit('button');
        wasDown = pedals > 0;
      };
    }
    let isFirst = true;
    return (report) => {
      // The first report may be left over from whoever stood there last.
      const reading = isFirst ? undefined : readScale(report);
      isFirst = false;
      if (!reading) return;
      const { state, weightKg } = reading;
      device.fault = state === 'fault' ? 'It reports a fault. Clear it and set it to zero.' : undefined;
      const isPerson = state === 'settled' && weightKg >= WEIGHT_RANGE_KG[0] && weightKg <= WEIGHT_RANGE_KG[1];
      this.weigh(isPerson ? Math.round(10 * weightKg) / 10 : undefined);
    };
  }

  private weigh(weightKg: number | undefined): void {
    if (weightKg === this.weightKg) return;
    this.weightKg = weightKg;
    this.emit('weight', weightKg);
  }

  private async drop(path: string): Promise<void> {
    const device = this.plugged.get(path);
    if (!device) return;
    this.plugged.delete(path);
    if (device.kind === 'scale') this.weigh(undefined);
    this.emit('notice', `The ${device.kind} is disconnected.`);
    await device.handle?.close().catch(() => {});
  }
}
