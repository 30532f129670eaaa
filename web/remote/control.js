/** What a page says to whatever would change the run while a program has control. */
export const PROGRAM_HAS_CONTROL = "A program has control. Press Take over first.";
