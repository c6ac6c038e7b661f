// A choice that can't be taken back, so it is sent by its button and never as it is made.

import { Answers } from "../coursework/answers.js";

export class FinalAnswer extends Answers {
  get fields() {
    return [this.form.querySelector("[data-final]")];
  }

  // The server has a choice, from this page or another.
  get isSettled() {
    return Boolean(this.stored.choice || this.isClosed);
  }

  note(field) {
    if (this.fields.includes(field)) super.note(field);
  }

  saveNow() {
    const [final] = this.fields;
    const { considered } = this.form.elements;
    // One that a reload has interrupted stands.
    final.value ||= considered.value;
    considered.value = final.value;
    for (const choice of considered) choice.disabled = true;
    this.note(final);
    super.saveNow();
  }
}
