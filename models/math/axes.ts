// The world's axes, for a figure in the standard pose. They are shared, so clone one before changing it.
import { Vector3 } from 'three';

export const LEFT = new Vector3(1, 0, 0);
export const UP = new Vector3(0, 1, 0);
export const FORWARD = new Vector3(0, 0, 1);
