/**
 * What can be sent with one tap, and the face that its sender makes.
 * @type {Record<string, {emoji: string, mood: import("../../art/avatar.js").Mood}>}
 */
export const REACTIONS = {
  clap: { emoji: "👏", mood: "happy" },
  laugh: { emoji: "😂", mood: "happy" },
  wow: { emoji: "😮", mood: "wow" },
  ouch: { emoji: "😖", mood: "sad" },
  think: { emoji: "🤔", mood: "sly" },
  love: { emoji: "❤️", mood: "happy" },
};
