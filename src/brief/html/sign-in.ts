/** The pages that need no sign-in. */
import { html } from 'hono/html'
import { type Html, sentenceHtml } from './text.ts'

/** A script cannot delete the cookie that signs a browser in. It sets this one, and the server ends the pairing. */
export const LEAVING_COOKIE = 'ondeck-leaving'

export interface SignIn {
  /** From a pairing link. */
  code?: string
  /** A random value, by which the server knows a second tap on this form from another browser. */
  browser: string
  problem?: string
  signedIn?: boolean
}

export function signInHtml({ code, browser, problem, signedIn }: SignIn): Html {
  const field = code
    ? html`<p>This browser will be able to read your lists and session history. It can also tick and edit items, unless the link is read-only.</p><input type="hidden" name="code" value="${code}">`
    : html`<p>Run <code>ondeck pair</code> on your computer, then scan its QR code or paste its link here.</p><label for="code">Pairing link</label><input id="code" name="code" required autocomplete="off">`
  const heading = signedIn
    ? html`<h1>You are signed in</h1><p><a href="/">Go to your list</a>, or sign in again with a new link.</p>`
    : html`<h1>Sign in to ondeck</h1>`
  return html`${heading}${
    problem && html`<p class="problem" role="alert">${sentenceHtml(problem)}</p>`
  }<form method="post" action="/pair">${field}<input type="hidden" name="browser" value="${browser}"><button class="primary">Sign in</button></form>`
}

export const failureHtml = (message: string, back: string): Html =>
  html`<h1>That did not work</h1><p role="alert">${sentenceHtml(message)}</p><p><a href="${back}">Back to the list</a></p>`
