// Tells this browser's other tabs that it has joined a class, so that they follow too (see tab.js).

export default function ({ data }) {
  try {
    localStorage.setItem("publius:class", data.arrival);
  } catch {
    // Storage is turned off, so each tab is a device of its own.
  }
}
