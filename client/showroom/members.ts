// One figure, made and dressed. It is plain data, so a page can keep it while no worker is running.
import { decode } from 'cbor-x';
import { BufferAttribute, DoubleSide, MeshStandardMaterial } from 'three';
import { CROWD_MODEL_FILE } from '../../models/body/body-model.ts';
import { crowdLookOf, type PaintedMesh } from '../../models/garments/crowd-look.ts';
import type { OwnMesh } from '../../models/garments/garment.ts';
import type { Appearance } from '../../models/looks/appearance.ts';
import type { Looks } from '../../models/looks/attachment.ts';
import type { Subject } from '../../models/motion/motion.ts';
import { castRole, type Wearable } from '../../models/showroom/cast.ts';
import { shoesFor, withoutFeet } from '../../models/showroom/shoes.ts';
import type { Stock } from '../../server/web/showroom-messages.ts';
import { hireTailor } from '../stage/cloth/hire-tailor.ts';
import { dressHead } from '../stage/dress.ts';
import { Figure } from '../stage/figure.ts';

export interface Member extends Subject {
  look: PaintedMesh;
  appearance: Appearance;
  shoes: ReturnType<typeof shoesFor> & { hex: string };
  /** Such as "jeans M". */
  wearing: string[];
}

const SHOE_COLOURS = ['#efe9df', '#4a3426', '#26262a', '#efe9df', '#8a5a36'];

/** By file, since every member is cast from the same stock. */
const shapes = new Map<string, Promise<Omit<OwnMesh, 'size'>>>();

async function fetchShape(file: string): Promise<Omit<OwnMesh, 'size'>> {
  const response = await fetch(`/catalogue/${encodeURIComponent(file)}`);
  return decode(new Uint8Array(await response.arrayBuffer()));
}

async function wearableOf({ mesh, ...product }: Stock[number]): Promise<Wearable> {
  if (!mesh) return product;
  const shape = shapes.get(mesh.file) ?? fetchShape(mesh.file);
  shapes.set(mesh.file, shape);
  return { ...product, mesh: { ...(await shape), size: mesh.size } };
}

export async function makeMember(stock: Stock, index: number): Promise<Member> {
  const tailor = await hireTailor(CROWD_MODEL_FILE);
  const { avatar, garments, appearance } = castRole(tailor.model, await Promise.all(stock.map(wearableOf)), index);
  const { body, rig } = avatar;
  const look = crowdLookOf(tailor, avatar, garments, appearance.skinTone);
  look.rig.triangles = withoutFeet(body, look);
  const shoes = { ...shoesFor(body), hex: SHOE_COLOURS[index % SHOE_COLOURS.length] };
  return { body, rig, look, appearance, shoes, wearing: garments.map(({ style, size }) => `${style} ${size}`) };
}

export function figureOf(member: Member, looks: Looks): Figure {
  const { body, look, appearance, shoes } = member;
  const figure = new Figure(body, 'crowd');
  const cloth = new MeshStandardMaterial({ vertexColors: true, side: DoubleSide, roughness: 0.8 });
  figure.setPart('dressed', look, cloth).geometry.setAttribute('color', new BufferAttribute(look.colours, 3));
  dressHead(figure, member, looks, appearance);
  figure.setPart('uppers', shoes.uppers, new MeshStandardMaterial({ color: shoes.hex, roughness: 0.6 }));
  figure.setPart('soles', shoes.soles, new MeshStandardMaterial({ color: '#d9cfbf', roughness: 0.9 }));
  return figure;
}
