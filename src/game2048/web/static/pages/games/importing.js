// Import by file, drop or paste, and say how it went.

import { read } from "../../core/records/read.js";
import { RecordError } from "../../core/records/replay.js";
import { takeIn } from "../../platform/storage/backup.js";
import { byId, write } from "../../ui/dom.js";
import { commas, counted } from "../../ui/words.js";

/**
 * Import them all, and return one line about the lot.
 * @param {(File | string)[]} sources
 * @param {(line: string) => void} say
 */
async function takeInAll(sources, say) {
  let [added, known, unstored] = [0, 0, 0];
  const faults = [];
  for (const source of sources) {
    const name = source instanceof File ? source.name : "the pasted text";
    try {
      const outcome = await takeIn(await read(source), (share) =>
        say(`Checking ${name}: ${Math.round(100 * share)}%`),
      );
      added += outcome.added;
      known += outcome.known;
      unstored += outcome.unstored;
      if (outcome.bad) faults.push(`${commas(outcome.bad)} could not be read (${outcome.fault}).`);
    } catch (error) {
      if (!(error instanceof RecordError || error instanceof DOMException)) throw error;
      faults.push(`Could not import ${name}: ${error.message}.`);
    }
  }
  if (unstored)
    faults.push(
      `${counted(unstored, "game")} could not be stored: the database is full or missing.`,
    );
  const lines = [
    added || !(known || faults.length) ? `Imported ${counted(added, "game")}.` : "",
    known ? `${counted(known, "game")} ${known === 1 ? "was" : "were"} already here.` : "",
    ...faults,
  ];
  return { line: lines.filter(Boolean).join(" "), isWhole: !faults.length };
}

/**
 * @param {(line: string) => void} say
 * @param {(line: string) => void} refresh Shows the list as it now is, and then the line.
 */
export function listenForImports(say, refresh) {
  const dialog = byId("import", HTMLDialogElement);
  const [picker, text] = [byId("file", HTMLInputElement), byId("pasted", HTMLTextAreaElement)];

  /** @param {(File | string)[]} sources */
  async function importAll(sources) {
    const { line, isWhole } = await takeInAll(sources, say);
    // Pasted text stays in its box until it has gone in whole.
    if (isWhole) {
      text.value = "";
      dialog.close();
    }
    write("import-error", isWhole ? "" : line);
    refresh(dialog.open ? "" : line);
  }

  /** @param {DataTransfer | null} data */
  function receive(data) {
    const files = [...(data?.files ?? [])];
    const words = data?.getData("text/plain");
    if (files.length || words) importAll(files.length ? files : [words ?? ""]);
  }

  byId("open-import").onclick = () => {
    write("import-error", "");
    dialog.showModal();
  };
  byId("choose").onclick = () => picker.click();
  picker.onchange = async () => {
    await importAll([...(picker.files ?? [])]);
    picker.value = "";
  };
  byId("import-text").onclick = () => importAll([text.value]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer);
  });
  addEventListener("paste", (event) => event.target === text || receive(event.clipboardData));
}
