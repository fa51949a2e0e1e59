/** After a heading, says that it names a group of the list, whatever its words suggest. */
export const GROUP_MARK = '<!-- group -->'

/** In an item, says that it is a note and not work. */
export const NOTE_MARK = '<!-- note -->'
