/** The first click of two may put another control under the pointer, such as the next row's Remove. That one is spared. */
export function guardDoubleClicks(): void {
  let first: Element | null = null;
  const check = (event: MouseEvent): void => {
    const control = (event.target as Element).closest("button, a");
    if (event.detail === 1) first = control;
    if (event.detail !== 2 || !control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", check, { capture: true });
}
