/** The bots' levels, weakest first, with the ids of their titles. */
export const BOT_LEVELS = [
  { level: "beginner", title: "bot.beginner" },
  { level: "casual", title: "bot.casual" },
  { level: "skilled", title: "bot.skilled" },
  { level: "expert", title: "bot.expert" },
];
