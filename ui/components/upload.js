// Refuses files that together pass the limit before the browser sends them, which on a school's
// network could take minutes. The server counts them too: see ui/shell/arrivals.py.

export default function ({ data, setTriggerValue }) {
  function check(event) {
    if (!event.target.closest?.("[data-testid=stFileUploader]")) return;
    const files = [...((event.dataTransfer ?? event.target).files ?? [])];
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes <= data.bytes && files.length <= data.files) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    setTriggerValue("refused", { bytes, files: files.length });
  }
  const kinds = ["change", "drop"];
  for (const kind of kinds) window.addEventListener(kind, check, { capture: true });
  return () => kinds.forEach((kind) => window.removeEventListener(kind, check, { capture: true }));
}
