/** Changes the open page into a newer one, and keeps the reader's place, selection, folds and typing. */
import { Idiomorph } from 'idiomorph'

const ROWS = '.item, .project'
/** Where on the screen the reader is taken to be looking. */
const READING_HEIGHT = 1 / 3

/** A row, where it is on the screen, and the ids of the rows above and below it. */
interface Landmark {
  row: Element
  top: number
  neighbours: (string | undefined)[]
}

function landmarksIn(view: Element): Landmark[] {
  const rows = [...view.querySelectorAll(ROWS)].filter((row) => !row.closest('details:not([open])'))
  return rows.map((row, index) => ({
    row,
    top: row.getBoundingClientRect().top,
    neighbours: [rows[index - 1]?.id, rows[index + 1]?.id],
  }))
}

/** The rows on the screen, the likeliest to have the reader's attention first. None where the header should stay put. */
function watchedIn(view: Element): Landmark[] {
  const selection = getSelection()
  const selected = selection?.isCollapsed === false ? selection.anchorNode : null
  if (scrollY === 0 && !selected) return []
  const onScreen = landmarksIn(view).filter(({ row, top }) => top < innerHeight && top + row.clientHeight > 0)
  const held = onScreen.filter(({ row }) => row.contains(selected) || row.contains(document.activeElement))
  const distance = ({ top }: Landmark): number => Math.abs(top - innerHeight * READING_HEIGHT)
  return [...held, ...onScreen.sort((a, b) => distance(a) - distance(b))]
}

/** Scrolls the first watched row back to where it was. One that was moved in the list is not followed. */
function restorePlace(view: Element, watched: Landmark[]): void {
  const now = new Map(landmarksIn(view).map((landmark) => [landmark.row.id, landmark]))
  for (const before of watched) {
    const after = now.get(before.row.id)
    if (!after?.neighbours.some((id, side) => id === before.neighbours[side])) continue
    scrollBy(0, after.top - before.top)
    return
  }
}

/** A row that another passes is taken out and put back, which ends a selection in it. This gives what renews that. */
function holdSelection(): () => void {
  const selection = getSelection()
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, isCollapsed } = selection ?? {}
  if (isCollapsed || !anchorNode || !focusNode) return () => {}
  const [anchorText, focusText] = [anchorNode.textContent, focusNode.textContent]
  return () => {
    const isUnchanged = anchorNode.textContent === anchorText && focusNode.textContent === focusText
    if (isUnchanged && anchorNode.isConnected && focusNode.isConnected) {
      selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset)
    }
  }
}

export function patch(view: Element, next: Element): void {
  const watched = watchedIn(view)
  const renewSelection = holdSelection()
  Idiomorph.morph(view, next, {
    callbacks: {
      beforeAttributeUpdated: (name) => name !== 'open' && name !== 'value',
      // Its content came from another request. Its id changes when that content does.
      beforeNodeMorphed: (node) => !(node instanceof HTMLElement && node.dataset.fetched === 'yes'),
    },
  })
  renewSelection()
  restorePlace(view, watched)
}
