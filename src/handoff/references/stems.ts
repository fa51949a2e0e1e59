/**
 * A text's words without their endings, to compare an item with a title.
 *
 * @example stemsOf('Caching fails') // ['cach', 'fail']
 */
export const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)(?:ing|ed|es|e|s)$/, ''))
