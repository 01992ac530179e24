// Keeps the calculator's answers and tables in step with its fields.
const NO_FIGURE = "–";
const NOT_COUNTED = "Not counted for this bet. Type your own read.";
const FOR_FOLDS = " First choose “My own read” as the opponent.";

function startCalculator(setup) {
  const section = document.getElementById("calculator");
  const form = section.querySelector("form");
  const inputs = setup.fields.map((field) => form.elements[field.name]);

  const foldInput = form.elements.fold ?? {}; // nobody folds an all-in
  const opponent = () => form.elements.opponent?.value ?? "";
  const countable = Object.keys(setup.sizes[0].counted[""]);
  const lastCounted = Object.fromEntries(countable.map((name) => [name, form.elements[name].value]));
  const typedOver = new Set();
  const isCounted = (name) =>
    countable.includes(name) && (!typedOver.has(name) || (name === "fold" && Boolean(opponent())));
  let countedSize = null; // the listed size that the bet is, if the rest of the spot is the study's
  let ownFolds = foldInput.value;

  // The entries that the fields give, by field. A field that cannot be read says why.
  function readFields() {
    const read = {};
    for (const field of setup.fields) {
      const input = form.elements[field.name];
      let problem = "";
      input.disabled = field.name === "fold" && Boolean(opponent());
      try {
        read[field.name] =
          input.disabled && !countable.length
            ? { opponent: opponent() }
            : readField(field, input.value, setup, read.pot?.pot);
      } catch (error) {
        if (!(error instanceof TypingError)) throw error;
        problem = !isCounted(field.name) ? error.message : NOT_COUNTED + (input.disabled ? FOR_FOLDS : "");
      }
      input.setAttribute("aria-invalid", Boolean(problem));
      document.getElementById(`${input.id}-problem`).textContent = problem;
    }
    return read;
  }

  // The fields as a seat needs them, or null if one is missing. A call does not need the folds,
  // nor the equity when called if it has its own.
  function forSeat(seat, read) {
    const hasOwnEquity = "check_equity_given" in (read.check_equity ?? {});
    const idle = { fold: { fold_given: 0 }, ...(hasOwnEquity && { equity: { equity_given: 0 } }) };
    const needed = seat === "call" ? { ...idle, ...read } : read;
    return setup.fields.every((field) => field.name in needed) ? needed : null;
  }

  // The equity and the folds follow the bet, as they were counted, until the reader types over them.
  function followCounts() {
    for (const name of countable) {
      if (form.elements[name].value !== lastCounted[name]) typedOver.add(name);
    }
    const read = readFields();
    const isSameSpot = ["pot", "facing", "stack"].every((name) => {
      const input = form.elements[name];
      return !input || input.value === input.defaultValue;
    });
    const betOf = (size) => spotOf("bet", read, size)("bet");
    countedSize =
      isSameSpot && read.bet && setup.sizes.find((each) => isAlike(betOf(each.given), betOf(read.bet)));
    for (const name of countable.filter(isCounted)) {
      lastCounted[name] = countedSize?.counted?.[opponent()][name].text ?? "";
      form.elements[name].value = lastCounted[name];
    }
  }

  function countedAt(size) {
    const counts = size.counted[opponent()];
    return Object.fromEntries(countable.filter(isCounted).map((name) => [name, counts[name].given]));
  }

  // One spot's figures from a seat. A call needs no raise, but the rules need one to check.
  function spotOf(seat, read, size) {
    const given = Object.assign({}, setup.held, ...Object.values({ ...read, bet: size }));
    const betting = figuresOf(given);
    if (seat === "bet") return betting;
    const facing = betting(setup.isRaise ? "facing" : "bet");
    return Number.isNaN(facing) ? betting : figuresOf({ ...given, [setup.facedAs]: facing, no_raise: 1 });
  }

  function said(name, spot, notation) {
    const unit = setup.units[name];
    if (unit) return asPhrase(spot(name), unit, notation);
    return spot(name).replace(/\{(\w+)\}/g, (_, quoted) => said(quoted, spot, notation));
  }

  function showAnswer(panel, spot, notation) {
    const problem = spot ? spot(panel.dataset.problem) : "Mend the marked field above.";
    panel.querySelector(".problem").textContent = problem;
    for (const element of panel.querySelectorAll("[data-say]")) {
      const text = problem ? element.dataset.otherwise : said(element.dataset.say, spot, notation);
      element.textContent = text ?? "";
    }
    panel.dataset.tone = problem ? "ink" : spot(panel.dataset.toneFrom);
  }

  function showTable(table, read, typed, notation) {
    const { seat, problem } = table.dataset;
    setup.sizes.forEach((size, index) => {
      const row = table.tBodies[0].rows[index];
      const counts = seat === "bet" ? countedAt(size) : {};
      const isKnown = read && Object.values(counts).every(Boolean);
      const spot = isKnown && spotOf(seat, { ...read, ...counts }, size.given);
      const exists = spot && !spot(problem);
      const isTyped = exists && isAlike(spotOf("bet", read, size.given)("bet"), typed("bet"));
      row.classList.toggle("marked", Boolean(isTyped));
      for (const cell of row.querySelectorAll("[data-figure]")) {
        const name = cell.dataset.figure;
        const unit = setup.units[name];
        const text = exists ? asFigure(spot(name), unit, notation) : "";
        cell.textContent = text || NO_FIGURE;
        cell.className = unit !== "GAIN" ? "" : { "+": "gain", [MINUS]: "second" }[text[0]] ?? "";
      }
    });
  }

  function update() {
    if (countable.length) followCounts();
    const fields = readFields();
    const typed = forSeat("call", fields) && spotOf("bet", forSeat("call", fields), fields.bet);
    const decimals = typed ? decimalsFor(typed("pot") + 2 * typed("facing") || typed("bet")) : 2;
    const notation = { ...setup.notation, decimals };
    for (const panel of section.querySelectorAll(".answer")) {
      const read = forSeat(panel.dataset.seat, fields);
      const unrounded = read && { ...read, ...(countedSize && countedAt(countedSize)) };
      showAnswer(panel, read && spotOf(panel.dataset.seat, unrounded, read.bet), notation);
    }
    for (const table of section.querySelectorAll("table")) {
      showTable(table, forSeat(table.dataset.seat, fields), typed, notation);
    }
    if (typed && foldInput.disabled && !countable.length && FILLED(typed("fold"))) {
      foldInput.value = rounded(typed("fold") * 100, 1, true);
    }
    for (const slider of form.querySelectorAll("[type=range]")) {
      const input = form.elements[slider.dataset.field];
      slider.disabled = input.disabled;
      if (!Number.isNaN(parseFloat(input.value))) slider.value = parseFloat(input.value);
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") form.elements[target.dataset.field].value = target.value;
    if (foldInput.disabled && (typedOver.has("fold") || !countable.length)) foldInput.value = ownFolds;
    ownFolds = foldInput.value;
    // The study's equity for a check belongs to the study's hand, and goes when that does.
    const checking = form.elements.check_equity;
    const isNewHand = ["equity", "outs"].includes(target.dataset.field ?? target.name);
    if (isNewHand && checking && checking.value === checking.defaultValue) checking.value = "";
    update();
  });
  form.addEventListener("click", ({ target }) => {
    if (!target.matches(".sizes button")) return;
    form.elements.bet.value = target.value;
    update();
  });
  form.addEventListener("focusin", ({ target }) => target.type === "text" && target.select());
  // Enter goes to the next field, and after the last it puts a phone's keyboard away.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "text") return;
    event.preventDefault();
    const next = inputs.slice(inputs.indexOf(event.target) + 1).find((each) => !each.disabled);
    if (next) next.focus();
    else event.target.blur();
  });
  // A browser may put back what was typed when the reader returns to the page.
  window.addEventListener("pageshow", update);

  update();
  for (const element of document.querySelectorAll("#calculator, [href='#calculator']")) {
    element.hidden = false;
  }
}

const isAlike = (one, other) => Math.abs(one - other) <= 1e-4 * Math.abs(one);
