// @ts-check
// The shapes that the server sends, as far as the page reads them. /openapi.json has them whole.

/**
 * @typedef {{kind: string, name: string, at: Record<string, number>}} Target
 * @typedef {{command: Command, needs: "nothing" | "card" | "key" | "partner" | "score",
 *   prompt: string, text: string, key: string}} Correction
 * @typedef {{label: string, round: number, place: string, target: Target}} Key
 * @typedef {{text: string, asks_card: boolean, places: string[], place_question: string,
 *   is_guess: boolean, key: string}} Option
 * @typedef {{topic: "refusal" | "stand" | "rules" | "habit" | "dealer", reason: string, mends: Option[]}} Question
 * @typedef {{prompt: string, takes: "card" | "turn"}} Step
 * @typedef {{value: string, text: string, pictures: string[]}} Choice
 * @typedef {{name: string, label: string, value: string, choices: Choice[], rare: boolean}} Field
 * @typedef {{category: "games" | "rehearsals" | "practices" | "quizzes", name: string, saved: number,
 *   played: number, rounds: number, seat: number, seats: number, score: number,
 *   opening: string}} SavedGame
 * @typedef {{games: SavedGame[], others: SavedGame[], agent_choices: Choice[]}} Home
 * @typedef {{kind: string, text?: string} & Record<string, unknown>} Command
 * @typedef {{request: string, revision: number, change: Command}} Sent
 * @typedef {{unstored: Sent[], queue: Sent[], held: Command[]}} Unsent
 */

export {};
