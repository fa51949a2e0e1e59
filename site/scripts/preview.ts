/** Shows edits on a list before the server has. The markup is that of src/brief/html/item.ts. */
import { element } from './dom.ts'
import type { EditInput, QueuedEdit } from './outbox.ts'

const holdsText = (within: Element, selector: string, text: string): boolean =>
  [...within.querySelectorAll(selector)].some((found) => found.lastChild?.textContent?.trim() === text.trim())

function add(list: Element, { text = '', idempotency_key }: EditInput): Element | undefined {
  if (holdsText(list, '.item.open .text p', text)) return undefined
  const body = element('div', 'body', [element('div', 'text', [element('p', '', [text])])])
  const item = Object.assign(element('li', 'item open', [body]), { id: `new-${idempotency_key}` })
  if (!list.querySelector('.card')) list.replaceChildren(element('ul', 'card'))
  const lastCard = Array.from(list.querySelectorAll('.card')).at(-1)
  lastCard?.append(item)
  return item
}

function change(list: Element, item: Element, { op, text = '' }: EditInput): void {
  const { classList } = item
  if (op === 'done') classList.replace('open', 'struck')
  if (op === 'snooze') classList.add('snoozed')
  if (op === 'top') list.querySelector('.card')?.prepend(item)
  if (op === 'done' || op === 'keep') item.querySelector('.cue')?.remove()
  if (op === 'undo') {
    classList.remove('struck', 'done', 'snoozed')
    classList.add('open')
    item.querySelector('.reason')?.remove()
  }
  if (op === 'note' && !holdsText(item, '.note', text))
    item.querySelector('.body')?.append(element('p', 'note', [text]))
}

/** Applies to `view` the edits that are for its project. */
export function preview(view: Element, outbox: QueuedEdit[]): void {
  const project = view.querySelector('main')?.dataset.project
  const list = view.querySelector('#list')
  if (!list || !view.querySelector('#add')) return
  for (const { edit, sent, refusal } of outbox) {
    if (refusal || edit.project !== project) continue
    const item =
      edit.op === 'add' ? add(list, edit) : view.querySelector(`[data-item="${CSS.escape(edit.item ?? '')}"]`)
    if (!item) continue
    change(list, item, edit)
    item.classList.toggle('unsent', !sent)
  }
}

/** One line for an edit that the server refused, with what was typed, and a button that puts it away. */
export function refusalLine({ edit, refusal }: QueuedEdit, dismiss: () => void): HTMLElement {
  const button = Object.assign(element('button', '', ['OK']), { onclick: dismiss })
  const what = edit.text ? `${edit.op} “${edit.text}”` : edit.op
  return element('p', 'notice', [element('span', '', [`Not saved in ${edit.project} (${what}): ${refusal}`]), button])
}
