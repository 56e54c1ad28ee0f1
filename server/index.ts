// The library's Node entry: all of the browser's, and what needs files or threads. docs/library.md describes it.
export * from '../models/index.ts';
export { type Batch, type BatchOptions, makeAvatars, type Order } from './batch/make-avatars.ts';
export { adviseFromFiles, type SizeOptions, type SizeReport } from './catalogue/advise-from-files.ts';
export { readClip, writeAnimation } from './formats/animation-file.ts';
export { writeAvatar } from './formats/avatar-file.ts';
export { readPeople } from './formats/people-table.ts';
export { loadBodyModel } from './load-model.ts';
export { type MeasuredMesh, type MeasureOptions, measureMesh, measureMeshFile } from './measure/measure-mesh.ts';
export { type Replayed, replayScan } from './scan/replay-scan.ts';
export { type ScanOptions, type ScanReport, scanRecording } from './scan/scan-recording.ts';
export { simulate } from './sensors/simulator/simulator.ts';
