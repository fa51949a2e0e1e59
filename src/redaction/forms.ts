/** The syntaxes that can stand between a secret's name and its value, and what each asks of the value. */
import type { Secrecy } from './names.ts'
import { either, MARKED, raw, sticky, words } from './rule.ts'
import { LOOK, type Needs, PRINTED, QUOTE, type SecretLook } from './values.ts'

/** One way in which a value follows its name. */
interface Form {
  /** The characters that `between` can start with. Most names are followed by none, and cost nothing more. */
  opens: string
  /** Sticky, from the name's end to the value's start. */
  between: RegExp
  /** Sticky, and looks behind from the name's start. */
  before?: RegExp
  /** The form is not tried for a name whose secrecy is missing here. */
  needs: Partial<Record<Secrecy, Needs>>
}

const { anything, word, longWord, mixed, generated, never } = LOOK
export const looks = (quoted: SecretLook, bare: SecretLook, isText = false): Needs => ({ quoted, bare, isText })
export const inProse = (look: SecretLook, bare = look): Needs => ({ quoted: look, bare, isProse: true })
const GENERATED = looks(generated, generated)
const behind = (source: string): RegExp => sticky(`(?<=${source})`, 'i')

const SPACE = raw`[ \t]{0,120}`
/** What closes around a name: quotes, brackets, and Markdown's emphasis. */
export const CLOSE = raw`(?:${QUOTE}|\*\*|\[\w{0,8}\]|[\])]){0,3}`
const CLOSERS = '"\'`\\&*[])'
const TYPE = raw`(?:\??: ?[\w&.[][\w&.<>[\]?|' ]{0,40}?| (?:string|(?:AS )?(?:String|N?VARCHAR\(\d+\))))`
const EQUALS = raw`(?:=>|(?::{0,3}|\?)=|<-)`
const NEW_LINE = raw`\r?\n[ \t]{0,64}`
/** The member that holds the value where another holds the name. */
export const VALUE_MEMBER = raw`(?:\b(?:Parameter|Option|Secret)?value|\bdefault)${CLOSE} {0,40}[:=] {0,4}|<(?:value|string)>`
/** Other members, up to the end of the object or the next name. */
export const MEMBERS = raw`(?:(?!(?<!/)\b(?:name|key)\W{0,3}[:=>]|\n[ \t]*-|\n\n|/>|valueFrom)[^}]){0,240}?`

const IS = words('is was are ist lautet es est é è era to: är er jest это 是 为 は 는')
const ADVERBS = words('now still currently just actually always be been set changed reset updated to')
const ABOUT = raw`(?: (?:for|of|on|to|in|at|für|de|del|do|du|pour|para|для|I|we|you)(?: [^\s]{0,40}[^\s.,;:]){1,5}?)?`
const LINK = raw`(?:(?: ?${either(IS)}| will| should| has|'s)(?: ${either(ADVERBS)}){0,4}:? ?(?<![a-z]))`

const PRINTERS = words('echo printenv cat kubectl gh op pass vault aws gcloud az heroku terraform security')

const allForms = (): Form[] => [
  // NAME=value
  {
    opens: '=%',
    between: sticky('=|%3D'),
    needs: { certain: looks(anything, anything), likely: looks(word, word), possible: GENERATED },
  },
  // name: value, "name": "value", name: Type = "value", with the value also on the next line
  {
    opens: `${CLOSERS} \t?:=<：`,
    between: sticky(
      raw`${CLOSE}(?:${TYPE}? {0,120}${EQUALS}|${SPACE}(?::(?= |\t|\*|\r?\n|${QUOTE})|：))(?:\*\*)?${SPACE}` +
        raw`(?:[>|][+-]?${NEW_LINE}|\(?${NEW_LINE}(?=${QUOTE})(?!""")|\[(?=${QUOTE}))?`,
    ),
    needs: { certain: looks(anything, word), likely: looks(longWord, longWord), possible: GENERATED },
  },
  // name:value, ${NAME:-value}, <name>value</name>
  {
    opens: ':> ',
    between: sticky(raw`:[-=]?(?![:\d])|(?: [\w:]{1,20}="[^"]{0,40}")?>(?:<!\[CDATA\[)?`),
    needs: { certain: looks(word, mixed), likely: looks(mixed, mixed), possible: GENERATED },
  },
  {
    opens: '>:',
    before: behind(raw`<|\$\{`),
    between: sticky('>(?=[^<\n]{0,128}(?:</|$))|:-'),
    needs: { certain: looks(word, word, true), likely: looks(word, longWord, true) },
  },
  // env.NAME || "value", and the new value in a plan: name = "old" -> "new"
  {
    opens: `${CLOSERS} |?.\r\n`,
    between: sticky(
      raw`${CLOSE}(?: {0,120}= "[^"\n]{0,128}")?\s{0,32}(?:\|\|=?|\?[?:]=?|or|(?<=\) )\{|->|\.(?:unwrap_or|orElse)\() ?`,
    ),
    needs: { certain: looks(word, never), likely: looks(longWord, never), possible: looks(generated, never) },
  },
  // define("NAME", "value")
  {
    opens: CLOSERS,
    before: behind(raw`\( ?[#:]?${QUOTE}[#:]?`),
    between: sticky(raw`${QUOTE}(?:,\s{0,32}(?:default(?:Value)?[=:] ?)?|\)\.\w{1,16}\()`),
    needs: { certain: looks(word, never), likely: looks(mixed, never), possible: looks(generated, never) },
  },
  // <property name="NAME">value</property>
  {
    opens: '"',
    before: behind(raw`\b(?:name|key)="`),
    between: sticky('">(?=[^<\n]{0,128}(?:</|$))'),
    needs: { certain: looks(never, word, true), likely: looks(never, mixed, true) },
  },
  // auth = ("user", "value")
  {
    opens: ' (=:',
    between: sticky(raw`(?:(?<=Auth|Credentials?)|(?<!KEYS) ?[=:] ?)[([]${QUOTE}[\w.@+-]{0,64}${QUOTE}, ?`),
    needs: { certain: looks(word, never), likely: looks(word, never), possible: looks(generated, never) },
  },
  // setPassword("value"), password == "value"
  {
    opens: `${CLOSERS} (=!`,
    between: sticky(raw`\(|${CLOSE} ?[!=]==? ?`),
    needs: { certain: looks(longWord, never), likely: looks(mixed, never), possible: looks(generated, never) },
  },
  // name = Buffer.from("value")
  {
    opens: ' :=',
    between: sticky(raw`${TYPE}? {0,40}:?= ?(?:new )?[\w.:[\]]{1,40}(?:\(|(?<=${MARKED}))`),
    needs: { certain: looks(mixed, never), likely: looks(mixed, never), possible: looks(generated, never) },
  },
  // name: NAME, and then value: VALUE
  {
    opens: `${CLOSERS},<\r\n`,
    before: behind(raw`(?:name|key|id|variable|output)\W{0,12}(?:[\w-]{0,32}[/:]){0,8}`),
    between: sticky(`(?=${QUOTE}|[,<\r\n]|\\\\n)${MEMBERS}(?:${VALUE_MEMBER})`, 'i'),
    needs: { certain: looks(anything, word, true), likely: looks(word, longWord, true), possible: GENERATED },
  },
  // "name": { "value": "VALUE" }
  {
    opens: `${CLOSERS} :=`,
    between: sticky(raw`${CLOSE} ?(?:[:=] ?\{|:(?=\r?\n))${MEMBERS}(?:${VALUE_MEMBER})`, 'i'),
    needs: { certain: looks(word, mixed), likely: looks(mixed, mixed) },
  },
  // --name value, ENV NAME value, config set name value
  {
    opens: `${CLOSERS} `,
    before: behind(
      raw`(?:^|[\s"'])(?=-)|(?:^|\W)(?:ENV|setenv|setx|(?:config|configure|secrets?|env)[ :]set|set -\w+)(?: --\S{1,40}(?: \S{1,40})?)? "?(?:[\w@/.-]{0,80}:)?`,
    ),
    between: sticky(raw`(?:${QUOTE},?)? {1,40}(?:\\${NEW_LINE})?(?![-<])(?![A-Z_]+(?:\s|\]|$))`),
    needs: { certain: looks(anything, word, true), likely: looks(longWord, mixed), possible: GENERATED },
  },
  // A row of a table: | name | value |, or the two aligned.
  {
    opens: `${CLOSERS} \t|│`,
    before: behind(raw`(?:^|[\n|│\t]|  )[ \t]?[*\x60]{0,2}(?:\w{1,20} ){0,2}`),
    between: sticky(raw`${CLOSE}(?:${SPACE}[|│](?!\|)|\t|  )${SPACE}`),
    needs: { certain: looks(mixed, longWord), likely: looks(mixed, mixed), possible: GENERATED },
  },
  // The name on one line and the value on the next, as at a prompt or in the input of a tool.
  {
    opens: ': \r\n',
    before: behind(raw`(?:^|\n)[ \t]{0,64}`),
    between: sticky(raw`:? ?${NEW_LINE}(?=[^\s=:]{1,200}=*(?:[\r\n]|$))`),
    needs: { certain: looks(never, mixed), likely: looks(never, generated) },
  },
  // The password for staging is VALUE.
  {
    opens: `${CLOSERS} :是为は는`,
    between: sticky(raw`${CLOSE}${ABOUT}(?:${LINK}|: | = )(?:\*\*)?`),
    needs: { certain: inProse(longWord), likely: inProse(mixed), possible: GENERATED },
  },
  // The passphrase is "several words". The password is oneword, and the sentence goes on.
  {
    opens: ' ',
    between: sticky(raw`${ABOUT} (?:is|was) (?=["'“]|[a-z-]{10,64}[,;.] )`),
    needs: { certain: looks(word, longWord, true) },
  },
  {
    opens: `${CLOSERS} `,
    before: behind(raw`\b(?:set|reset|changed?|updated?|rotated?) (?:[\w'-]{1,20} ){0,3}\x60?`),
    between: sticky(raw`${CLOSE}${ABOUT} to `),
    needs: { certain: inProse(longWord, mixed), likely: GENERATED, possible: GENERATED },
  },
  // credentials: user / VALUE
  {
    opens: `${CLOSERS} :`,
    between: sticky(
      raw`(?<=cred(?:ential)?s|password)${CLOSE}(?::| are)\*{0,2} \x60?[\w.@+-]{1,64}\x60?(?: / |[:/])`,
      'i',
    ),
    needs: { certain: looks(mixed, mixed), likely: looks(mixed, mixed) },
  },
  // PASSWORD 'value', #define NAME "value"
  {
    opens: ' ',
    between: sticky(
      raw`(?<=[A-Z]{2}) {1,40}(?=[NE]?["'])|(?<=(?:with|encrypted|login|(?:user|role) \w{1,64}) password) (?=')`,
    ),
    needs: { certain: looks(word, never), likely: looks(mixed, never) },
  },
  // A password was generated for root: VALUE, with the value also on a line below
  {
    opens: ' ',
    between: sticky(raw`(?:(?: [\w@.'-]{1,40}){1,6}: |[^\n]{1,120}:(?:${NEW_LINE}){1,2})(?=\S{1,128}(?:[\r\n]|$))`),
    needs: { certain: inProse(mixed) },
  },
  // user deploy, pass VALUE
  {
    opens: ' :',
    before: behind(raw`\b(?:user(?:name)?|login|connect):? \S{1,64} (?:and |/ )?`),
    between: sticky(':? '),
    needs: { certain: inProse(longWord), likely: inProse(mixed) },
  },
  // A command that prints a secret, and its output: cat master.key
  {
    opens: `${CLOSERS} }/\r\n`,
    between: sticky(raw`[^\r\n]{0,160}(?=${PRINTED})(?<=(?:^|[\s(])${either(PRINTERS)} [^\n]{1,240})${PRINTED}`),
    needs: { certain: looks(mixed, mixed, true), likely: looks(mixed, mixed) },
  },
  // with password VALUE
  {
    opens: `${CLOSERS} `,
    between: sticky(`${CLOSE} `),
    needs: { certain: inProse(mixed), likely: GENERATED, possible: GENERATED },
  },
]

function formsByOpener(): Map<string, Form[]> {
  const forms = new Map<string, Form[]>()
  for (const form of allForms()) {
    for (const opener of form.opens) forms.set(opener, [...(forms.get(opener) ?? []), form])
  }
  return forms
}

/** Made at the first call, since a search loads this module and redacts nothing. */
let byOpener: Map<string, Form[]> | undefined

/** The forms to try, by the character behind a name. */
export function formsOpenedBy(character = ''): Form[] | undefined {
  byOpener ??= formsByOpener()
  return byOpener.get(character)
}
