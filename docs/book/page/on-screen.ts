// Work that is done only while its element is on screen, so that an idle page draws nothing.

/**
 * Returns a function that asks for `work`. Many requests become one run, in an animation frame, and
 * none starts before the one before it has ended. The first has already been made.
 */
export function whenOnScreen(element: Element, work: () => void | Promise<void>): () => void {
  let [isWanted, isOnScreen, isBusy] = [true, false, false];

  const schedule = () => {
    if (!isWanted || !isOnScreen || isBusy) return;
    isBusy = true;
    requestAnimationFrame(async () => {
      isWanted = false;
      try {
        await work();
      } finally {
        isBusy = false;
        schedule();
      }
    });
  };
  const observer = new IntersectionObserver((entries) => {
    isOnScreen = entries.at(-1)!.isIntersecting;
    schedule();
  });
  observer.observe(element);

  return () => {
    isWanted = true;
    schedule();
  };
}
