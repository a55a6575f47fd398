import { useEffect } from 'react';

/** React Aria gives the focus back a frame after an overlay closes, and should have its turn first. */
const GRACE_MS = 80;

/**
 * Takes the focus when the screen opens, and again whenever the control that had it is gone, so that the keyboard is
 * never left with nothing.
 */
export function useFallbackFocus(element: HTMLElement | null): void {
  useEffect(() => {
    const takeFrom = (selector: string): void => {
      const isSelectingText = getSelection()?.type === 'Range';
      if (document.activeElement?.matches(selector) && !isSelectingText)
        element?.focus({ preventScroll: true });
    };
    takeFrom('body, .rail a');

    let timer: number | undefined;
    const observer = new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(() => takeFrom('body'), GRACE_MS);
    });
    observer.observe(document.body, { childList: true, subtree: true });
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, [element]);
}
