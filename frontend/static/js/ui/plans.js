// The plans of rounds that a teacher is offered, and the settings that carry a plan.

/** Friends who are done wait no longer than this. */
export const FRIENDS_FINISH_SECONDS = 30;

/** What a new classroom plays. The server's tests simulate a class on the same settings, from room/testdata/first-offer.json. */
export const FIRST_OFFER = {
  hints: true,
  plan: [
    { width: 3, height: 3, rush: true, limitSeconds: 60 },
    { width: 3, height: 3, rush: true, limitSeconds: 90 },
    { width: 4, height: 4, rush: true, limitSeconds: 120 },
  ],
};

export const STEP_UP = { hints: true, plan: [4, 8, 14].map((depth) => ({ width: 3, height: 3, depth, limitSeconds: 120 })) };

export const FULL_RACES = { hints: false, plan: Array.from({ length: 3 }, () => ({ width: 3, height: 3, limitSeconds: 180 })) };

/**
 * The settings that make a round after the plan's end like its last. A full race of the plan would inherit
 * their depth or rush, so a plan that has one passes neither on.
 * @param {PlannedRound[]} plan
 */
export function afterPlan(plan) {
  const { width, height, limitSeconds, depth = 0, rush = false } = plan[plan.length - 1];
  const inherited = plan.some((round) => !round.depth && !round.rush);
  return { width, height, limitSeconds, depth: inherited ? 0 : depth, rush: !inherited && rush };
}
