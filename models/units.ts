export const MM_PER_INCH = 25.4;
export const MM_PER_UNIT = { cm: 10, in: MM_PER_INCH, mm: 1 };
export const KG_PER_POUND = 0.45359237;
