// Import by file, drop or paste, and say how it went.

import { read } from "../../core/records/read.js";
import { RecordError } from "../../core/records/replay.js";
import { takeIn } from "../../platform/storage/backup.js";
import { byId } from "../../ui/dom.js";
import { commas, counted } from "../../ui/words.js";

/**
 * @param {File | string} source
 * @param {(line: string) => void} say
 */
async function importOne(source, say) {
  const name = source instanceof File ? source.name : "the pasted text";
  try {
    const { added, known, noRoom, bad, fault } = await takeIn(await read(source), (share) =>
      say(`Checking ${name}: ${Math.round(100 * share)}%`),
    );
    const lines = [
      added || !(known || noRoom || bad) ? `Imported ${counted(added, "game")}.` : "",
      known ? `${counted(known, "game")} ${known === 1 ? "was" : "were"} already here.` : "",
      noRoom ? `There was no room for ${counted(noRoom, "game")}: delete some and try again.` : "",
      bad ? `${commas(bad)} could not be read (${fault}).` : "",
    ];
    return { line: lines.filter(Boolean).join(" "), isWhole: !noRoom && !bad };
  } catch (error) {
    if (!(error instanceof RecordError || error instanceof DOMException)) throw error;
    return { line: `Could not import ${name}: ${error.message}.`, isWhole: false };
  }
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
    const outcomes = [];
    for (const source of sources) outcomes.push(await importOne(source, say));
    const lines = outcomes.map(({ line }) => line).join(" ");
    const isWhole = outcomes.every((outcome) => outcome.isWhole);
    // Pasted text stays in its box until it has gone in whole.
    if (isWhole) {
      text.value = "";
      dialog.close();
    }
    byId("import-error").textContent = isWhole ? "" : lines;
    refresh(dialog.open ? "" : lines);
  }

  /** @param {DataTransfer | null} data */
  function receive(data) {
    const files = [...(data?.files ?? [])];
    const words = data?.getData("text/plain");
    if (files.length || words) importAll(files.length ? files : [words ?? ""]);
  }

  byId("open-import").onclick = () => {
    byId("import-error").textContent = "";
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
