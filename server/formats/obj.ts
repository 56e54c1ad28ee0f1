export * from '../../models/formats/obj.ts';
