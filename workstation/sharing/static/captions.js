// Captions as sentences, for the listener's page and for OBS.

const LONGEST_PARAGRAPH = 8; // clauses
const UNSPACED = new Set(["zh", "ja"]);

function sentences(captions) {
  const groups = [];
  for (const caption of captions) {
    const group = groups[groups.length - 1], last = group?.[group.length - 1];
    if (last?.withheld && caption.withheld) continue;
    const alike = last && !last.withheld && !caption.withheld && last.from === caption.from;
    if (alike && !caption.opens && group.length < LONGEST_PARAGRAPH) group.push(caption);
    else groups.push([caption]);
  }
  return groups;
}

// `shown` is a language's code, or "both": what was said, and under it the translation.
function paragraph(shown, ...clauses) {
  const [{ from, to, withheld }] = clauses;
  if (withheld) {
    const notice = shown === "both" ? WORDS.withheld.join("\n") : WORDS.withheld[+(shown === "zh")];
    return [element("p", "withheld", `⊘ ${notice}`)];
  }
  const sides = shown === "both" ? ["source", "target"] : [shown === from ? "source" : "target"];
  return sides.flatMap((side) => {
    const lang = side === "source" ? from : to;
    const text = clauses.map((clause) => clause[side]).filter(Boolean).join(UNSPACED.has(lang) ? "" : " ");
    const beside = sides.length > 1 && side === "source";
    return text ? [Object.assign(element("p", beside ? "beside" : "", text), { lang })] : [];
  });
}

function drawSentences(list, groups, shown) {
  reconcile(list, groups.map((group) => [group[0].id, [shown, ...group]]), paragraph);
}
