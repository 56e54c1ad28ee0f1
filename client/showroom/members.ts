// One figure, made and dressed. It is plain data, so a page can keep it while no worker is running.
import { decode } from 'cbor-x';
import { MeshStandardMaterial } from 'three';
import { CROWD_MODEL_FILE } from '../../models/body/body-model.ts';
import { type CrowdLook, crowdLookOf } from '../../models/garments/crowd-look.ts';
import type { Appearance } from '../../models/looks/appearance.ts';
import type { Looks } from '../../models/looks/attachment.ts';
import type { Subject } from '../../models/motion/motion.ts';
import { castRole, type Wearable } from '../../models/showroom/cast.ts';
import { shoesFor, withoutFeet } from '../../models/showroom/shoes.ts';
import type { Stock } from '../../server/web/showroom-messages.ts';
import { hireTailor } from '../stage/cloth/hire-tailor.ts';
import { dressHead, loadLooks, wearLook } from '../stage/dress.ts';
import { Figure } from '../stage/figure.ts';

export interface Member extends Subject {
  look: CrowdLook;
  appearance: Appearance;
  shoes: ReturnType<typeof shoesFor> & { hex: string };
  /** Such as "jeans M". */
  wearing: string[];
}

const SHOE_COLOURS = ['#efe9df', '#4a3426', '#26262a', '#efe9df', '#8a5a36'];

async function wearableOf({ mesh, ...product }: Stock[number]): Promise<Wearable> {
  if (!mesh) return product;
  const response = await fetch(`/catalogue/${encodeURIComponent(mesh.file)}`);
  return { ...product, mesh: { ...decode(new Uint8Array(await response.arrayBuffer())), size: mesh.size } };
}

export async function makeMember(stock: Stock, index: number): Promise<Member> {
  const tailor = await hireTailor(CROWD_MODEL_FILE);
  const { avatar, garments, appearance } = castRole(tailor.model, await Promise.all(stock.map(wearableOf)), index);
  const [{ body, rig }, looks] = [avatar, await loadLooks()];
  // The host comes close enough to need real eyes, which `figureOf` adds with the hair.
  const eyeless = { ...looks, eyes: { ...looks.eyes, triangles: new Uint32Array() }, hairstyles: {} };
  const look = crowdLookOf(tailor, eyeless, avatar, garments, appearance);
  look.mesh.rig.triangles = withoutFeet(body, look.mesh);
  const shoes = { ...shoesFor(body), hex: SHOE_COLOURS[index % SHOE_COLOURS.length] };
  return { body, rig, look, appearance, shoes, wearing: garments.map(({ style, size }) => `${style} ${size}`) };
}

export function figureOf(member: Member, looks: Looks): Figure {
  const { body, look, appearance, shoes } = member;
  const figure = new Figure(body, 'crowd');
  wearLook(figure, look);
  dressHead(figure, member, looks, appearance);
  figure.setPart('uppers', shoes.uppers, new MeshStandardMaterial({ color: shoes.hex, roughness: 0.6 }));
  figure.setPart('soles', shoes.soles, new MeshStandardMaterial({ color: '#d9cfbf', roughness: 0.9 }));
  return figure;
}
