/** The drawn blocks of a session, kept in step with the window of it that has been read. */
import type { TurnsWindow } from '../../../src/history/types.ts'
import { setChildren } from '../dom.ts'
import { anchorAt } from '../history/place.ts'
import { holdsByte, type TurnBlock, turnBlocksOf } from './blocks.ts'
import type { Pen } from './colours.ts'
import { linesElement } from './lines.ts'
import { type Drawn, type DrawOptions, drawTurns, textOfTurn } from './turns.ts'

/** A hit's offset is that of its snippet, which starts at most so many bytes before its first mark. */
const SNIPPET_LEAD_BYTES = 256

interface Shown extends Drawn {
  block: TurnBlock
  /** What a piece of terminal output leaves for the next. */
  pen?: Pen
}

export interface Conversation {
  /** Draws what is new or changed in a window, and leaves the rest as it is. With no window, it empties the page. */
  show(window: TurnsWindow | undefined, highlightOf: DrawOptions['highlightOf']): void
  /** A byte of each fold that is open. */
  openFolds(): number[]
  unfold(byte: number): void
  /** Outlines the mark at a hit's offset, or failing that its line, and gives it. */
  outline(offset: number | undefined): HTMLElement | undefined
}

/** A fold has its body only while it is open, so that a page of long tool results stays light. */
function syncBody({ made, body }: Shown): void {
  const isOpen = made instanceof HTMLDetailsElement && made.open
  const present = made.children[1]
  if (!isOpen) present?.remove()
  else if (!present && body) made.append(body())
}

export function createConversation(root: HTMLElement): Conversation {
  let shown = new Map<string, Shown>()
  let drawnAs: { edition?: string; highlightOf?: DrawOptions['highlightOf'] } = {}

  function draw(block: TurnBlock, drawing: DrawOptions, pen: Pen | undefined): Shown {
    if (!block[0].role) return { block, ...linesElement(textOfTurn(block[0], drawing), 'printed terminal', pen) }
    const drawn = { block, ...drawTurns(block, drawing) }
    if (drawn.body) drawn.made.addEventListener('toggle', () => syncBody(drawn))
    return drawn
  }

  const openFolds = (): number[] =>
    [...shown.values()].filter(({ made }) => made.hasAttribute('open')).map(({ block }) => block[0].offset)

  function unfold(byte: number): void {
    const fold = [...shown.values()].find(({ block }) => holdsByte(block, byte))
    if (!fold?.body) return
    fold.made.toggleAttribute('open', true)
    syncBody(fold)
  }

  return {
    openFolds,
    unfold,
    show(window, highlightOf) {
      const open = openFolds()
      const isSame = drawnAs.edition === window?.edition && drawnAs.highlightOf === highlightOf
      const known = isSame ? shown : undefined
      const drawing = { highlightOf, cwd: window?.session.cwd ?? null }
      drawnAs = { edition: window?.edition, highlightOf }
      shown = new Map()
      let pen: Pen | undefined
      for (const block of window ? turnBlocksOf(window) : []) {
        const key = block.map(({ offset, bytes }) => `${offset}+${bytes}`).join()
        const drawn = known?.get(key) ?? draw(block, drawing, pen)
        shown.set(key, drawn)
        pen = drawn.pen
      }
      const elements = Array.from(shown.values(), ({ made }) => made)
      setChildren(root, elements)
      // Where one fold is all that there is to see, it is opened.
      const toOpen = window && shown.size === 1 ? [window.from] : open
      for (const byte of toOpen) unfold(byte)
    },
    outline(offset) {
      for (const outlined of root.querySelectorAll('.hit')) outlined.classList.remove('hit')
      if (offset === undefined || ![...shown.values()].some(({ block }) => holdsByte(block, offset))) return undefined
      const near = [...root.querySelectorAll<HTMLElement>('[data-match]')].find((mark) => {
        const distance = Number(mark.dataset.match) - offset
        return distance >= 0 && distance <= SNIPPET_LEAD_BYTES
      })
      const hit = near ?? anchorAt(String(offset))
      hit?.classList.add('hit')
      return hit
    },
  }
}
