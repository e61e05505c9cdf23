/** The bots' levels, weakest first. */
export const BOT_LEVELS = [
  { level: "beginner", title: "Beginner" },
  { level: "casual", title: "Casual" },
  { level: "skilled", title: "Skilled" },
  { level: "expert", title: "Expert" },
];
