/** How many items at the start of a sorted list pass a test that all later ones fail. */
export function countLeading<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >> 1
    // With `items[middle]`, V8 would box every number of a long list once it has seen lists of objects here.
    if (passes(items.at(middle) as Item)) low = middle + 1
    else high = middle
  }
  return low
}
