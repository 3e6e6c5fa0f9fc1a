// The row of controls beneath a figure, and the switch that lets the reader's code draw it.

import { type Slider, choice, slider, toggle } from "../../page/controls.ts";
import { element } from "../../page/dom.ts";
import type { Figure } from "../../page/figure.ts";
import { IDENTITY, type Mat, type Vec } from "./vectors.ts";

/** A control's value, which the figure reads when it draws. */
interface Setting<Value> {
  value: Value;
}

/** It follows the sheets made so far. Make it before you call the figure's `onDraw`. */
export class Controls {
  private readonly row = element("div", { class: "figure-controls" });

  constructor(private readonly figure: Figure) {
    figure.element.append(this.row);
  }

  slider(options: Omit<Slider, "onInput">, onInput?: (value: number) => void): Setting<number> {
    const [setting, set] = this.setting(options.value);
    const both = (value: number) => {
      set(value);
      onInput?.(value);
    };
    this.row.append(slider({ ...options, onInput: both }));
    return setting;
  }

  toggle(label: string): Setting<boolean> {
    const [setting, onInput] = this.setting(false);
    this.row.append(toggle({ label, value: false, onInput }));
    return setting;
  }

  choice<Option extends string>(label: string, options: Option[]): Setting<Option> {
    const [setting, onInput] = this.setting(options[0]);
    this.row.append(choice({ label, options, value: options[0], onInput }));
    return setting;
  }

  /**
   * Gives a function that runs the reader's answer to an exercise. It returns `right` if they have
   * none, or have switched theirs off. The switch shows only while there is an answer.
   */
  answers(): (exercise: string, right: Mat, ...values: (number | Vec)[]) => Mat {
    const [isOn, onInput] = this.setting(true);
    const label = "Draw with my code, and dash the right answer";
    const control = toggle({ label, value: true, onInput });
    this.row.append(control);
    let hasAnswer = false;
    this.figure.onDraw(() => {
      hasAnswer = false;
      // This runs once the rest of the frame has asked for its answers.
      queueMicrotask(() => (control.hidden = !hasAnswer));
    });
    control.hidden = true;
    return (exercise, right, ...values) => {
      const numbers = this.figure.answer(exercise, ...values);
      hasAnswer ||= numbers !== undefined;
      if (numbers === undefined || !isOn.value) return right;
      // A mat3 becomes the upper left of a mat4.
      const side = Math.sqrt(numbers.length);
      return IDENTITY.map((entry, i) =>
        i % 4 < side && i < 4 * side ? numbers[side * Math.floor(i / 4) + (i % 4)] : entry,
      );
    };
  }

  private setting<Value>(value: Value): [Setting<Value>, (value: Value) => void] {
    const setting = { value };
    const set = (to: Value) => {
      setting.value = to;
      this.figure.redraw();
    };
    return [setting, set];
  }
}

/** Whether the reader's matrix is far enough from the right one to need its ghost. */
export function differs(shown: Mat, right: Mat): boolean {
  return shown.some((entry, i) => !(Math.abs(entry - right[i]) < 0.004));
}
