let first: Element | null = null;

/** The first click of two may put another control under the pointer, such as the next row's Remove. That one is spared. */
export function guardDoubleClicks(): void {
  const check = (event: MouseEvent): void => {
    const control = (event.target as Element).closest("button, a");
    if (event.detail === 1) first = control;
    if (event.detail !== 2 || !control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}

/** For a click that writes, which a double click must not do twice. */
export function spareSecondClick(): void {
  first = null;
}
