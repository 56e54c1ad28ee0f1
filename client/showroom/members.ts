// One figure, made and dressed. It is plain data, so a page can keep it while no worker is running.
import { decode } from 'cbor-x';
import { BODY_MODEL_FILE, type BodyModel } from '../../models/body/body-model.ts';
import { fetchBodyModel } from '../../models/body/fetch-model.ts';
import { type CrowdLook, crowdLookOf } from '../../models/garments/crowd-look.ts';
import type { Subject } from '../../models/motion/motion.ts';
import { castRole, type Wearable } from '../../models/showroom/cast.ts';
import type { Stock } from '../../server/web/showroom-messages.ts';
import { hireTailor } from '../stage/cloth/hire-tailor.ts';
import { loadLooks } from '../stage/dress.ts';

export interface Member extends Subject {
  look: CrowdLook;
  /** Such as "jeans M". */
  wearing: string[];
}

let model: Promise<BodyModel> | undefined;

async function wearableOf({ mesh, ...product }: Stock[number]): Promise<Wearable> {
  if (!mesh) return product;
  const response = await fetch(`/catalogue/${encodeURIComponent(mesh.file)}`);
  return { ...product, mesh: { ...decode(new Uint8Array(await response.arrayBuffer())), size: mesh.size } };
}

export async function makeMember(stock: Stock, index: number): Promise<Member> {
  model ??= fetchBodyModel(`/assets/${BODY_MODEL_FILE}`);
  const { avatar, garments, appearance } = castRole(await model, await Promise.all(stock.map(wearableOf)), index);
  const look = crowdLookOf(await hireTailor(), await loadLooks(), avatar, garments, appearance);
  return { body: avatar.body, rig: avatar.rig, look, wearing: garments.map(({ style, size }) => `${style} ${size}`) };
}
