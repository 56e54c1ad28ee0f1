// What the operator's settings may be. The console's form holds to these, and the server checks them.

export const LONGEST_SHOP_NAME = 60;
export const LARGEST_LOGO_BYTES = 300_000;
export const SETTING_RANGES = {
  keepRecordingsDays: { least: 1, most: 365 },
  keepProfilesDays: { least: 1, most: 730 },
  walkAwayS: { least: 1, most: 600 },
  warningS: { least: 1, most: 120 },
};
