// The game and the variant are part of the editor's state, so that undoing a paste also undoes the game that it picked.

import { invertedEffects } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import type { Rules } from "../protocol";

export const setRules = StateEffect.define<Rules>();

export const rulesField = StateField.define<Rules>({
  create: () => ({ game: "go9", variant: "freestyle" }),
  update: (rules, { effects }) => effects.findLast((effect) => effect.is(setRules))?.value ?? rules,
  provide: (field) =>
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setRules)) ? [setRules.of(startState.field(field))] : [],
    ),
});
