/** A visit before anyone has begun it: what the server starts each shopper with, and what a page shows with no server. */
export const blankVisit = (visitId: string) => ({
  visitId,
  stage: 'invitation' as const,
  isReplay: false,
  wearing: { clothing: 'street', shoes: 'flat', frontOnly: false } as const,
  isRecorded: false,
  isWeighed: false,
  warnings: [],
  shortlist: [],
});
