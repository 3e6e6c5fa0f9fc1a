// "Your work": the mark of every exercise, and the zip.

import { exercises, isStarted, starters } from "./course.ts";
import { download, element, find, messageOf } from "./dom.ts";
import { marker } from "./jobs.ts";
import { answers, noteSavedAsZip, setAnswer } from "./work.ts";
import { MOST_BYTES_IN_A_ZIP, unzipFiles, zipFolder } from "./zip.ts";

export function startWorkDialog(): void {
  const picker = find<HTMLInputElement>("#work input");
  find("#open-work").addEventListener("click", openWorkDialog);
  find("#save-work").addEventListener("click", saveWork);
  find("#load-work").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files!;
    if (file === undefined) return;
    const report = await loadWork(file).catch((error) => {
      return `${file.name} cannot be loaded: ${messageOf(error)}. Nothing has changed.`;
    });
    find("#work [role=status]").textContent = report;
    picker.value = "";
    void listMarks();
  });
}

export function openWorkDialog(): void {
  find("#work [role=status]").textContent = "";
  find<HTMLDialogElement>("#work").showModal();
  void listMarks();
}

export function saveWork(): void {
  download("envbump-answers.zip", zipFolder("course", { ...starters(), ...answers() }));
  noteSavedAsZip();
}

async function loadWork(zip: File): Promise<string> {
  if (zip.size > MOST_BYTES_IN_A_ZIP) throw new Error(`it is past ${MOST_BYTES_IN_A_ZIP / 1e6} MB`);
  const start = starters();
  const { files, ignored } = unzipFiles(
    new Uint8Array(await zip.arrayBuffer()),
    Object.keys(start),
  );
  // A file that was never touched is no reason to drop an answer that is here.
  const edited = Object.keys(files).filter((name) => files[name] !== start[name]);
  const clashes = edited.filter((name) => name in answers() && answers()[name] !== files[name]);
  const question = `The zip has other answers than this page for:\n\n${clashes.join("\n")}\n\nReplace the page's?`;
  const kept = clashes.length === 0 || confirm(question) ? [] : clashes;

  const loaded = edited.filter((name) => !kept.includes(name));
  for (const name of loaded) setAnswer(name, files[name], start[name]);
  let report = `Loaded ${loaded.length} edited ${loaded.length === 1 ? "file" : "files"} from ${zip.name}.`;
  if (kept.length > 0) report += ` Kept the page's ${kept.join(", ")}.`;
  if (ignored.length > 0) report += ` Ignored ${ignored.slice(0, 10).join(", ")}`;
  if (ignored.length > 0) report += ignored.length > 10 ? ` and ${ignored.length - 10} more.` : ".";
  return report;
}

async function listMarks(): Promise<void> {
  const rows = exercises().map((exercise) => {
    const page = document.querySelector(`[data-exercise="${exercise.name}"]`)?.closest("article");
    const link = element("a", { href: `#${page?.id}/exercise-${exercise.name}` }, exercise.name);
    const badge = element("span", { class: "badge" }, isStarted(exercise) ? "…" : "not started");
    return { exercise, badge, row: element("li", {}, link, badge) };
  });
  find("#work ol").replaceChildren(...rows.map(({ row }) => row));
  for (const { exercise, badge } of rows) {
    if (!badge.isConnected || !find<HTMLDialogElement>("#work").open) return;
    if (!isStarted(exercise)) continue;
    const mark = await marker.call("mark", exercise.name, answers()).catch(() => undefined);
    badge.textContent =
      mark === undefined ? "not marked" : mark.pass ? "passes" : (mark.mistake ?? "wrong");
    badge.dataset.state = mark?.pass ? "pass" : "fail";
  }
}
