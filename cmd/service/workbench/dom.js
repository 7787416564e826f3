// Building the page. Text only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Marks one button in `list` as the current one; `chosen` may be null.
export function markCurrent(list, chosen) {
  for (const button of list.querySelectorAll("button")) {
    button.ariaCurrent = button === chosen ? "true" : null;
  }
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let fading;

// Shows a line over the picture for a moment, and has a screen reader say it.
export function announce(text) {
  const notice = byId("notice");
  if (notice.textContent !== text || !notice.classList.contains("shown")) {
    notice.textContent = text;
  }
  notice.classList.add("shown");
  clearTimeout(fading);
  fading = setTimeout(() => notice.classList.remove("shown"), 2500);
}

// Gives a function that runs `work`, never twice at once, and once more if it was called meanwhile.
export function latestOnly(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const nextFrame = () => new Promise(requestAnimationFrame);
