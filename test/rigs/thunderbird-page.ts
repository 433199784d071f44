import { writeFileSync } from 'node:fs';
import { waitFor } from '../../scripts/rigs/wait-for.ts';

/** Runs the body of an async function, which sees `args`, and gives what it returns. */
export type Script = <Value = unknown>(body: string, ...args: unknown[]) => Promise<Value>;
type Role = keyof typeof ROLES;
type Name = string | RegExp;

const ROLES = {
  alert: '[role=alert]',
  button: 'button:not([role]), [role=button], summary',
  checkbox: '[type=checkbox], [role=switch]',
  heading: 'h1, h2, h3, [role=heading]',
  link: 'a[href]',
  list: 'ul, ol',
  listitem: 'li',
  radio: '[type=radio], [role=radio]',
  slider: '[type=range], [role=slider]',
  tab: '[role=tab]',
  textbox: 'input:is(:not([type]), [type=text], [type=search]), textarea',
};

const FIND = `
  const [selector, name, pattern] = args;
  const nameOf = (element) => (element.ariaLabel ?? (element.labels?.[0] ?? element).innerText).trim();
  const fits = (text) => (pattern ? new RegExp(...pattern).test(text) : name === null || text === name);
  const offered = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility() && !each.disabled);
  const element = offered.find((each) => fits(nameOf(each)));
  if (!element) throw new Error(\`No \${selector} named \${name} among \${JSON.stringify(offered.map(nameOf))} in: \${document.body.innerText}\`);
`;

/** A busy panel ignores clicks. */
const AT_REST = `if (document.querySelector('[aria-busy=true]')) throw new Error('The page is busy.');`;

/** One of the add-on's pages, wherever it is shown. Controls are found by role and name, and waited for. */
export function addOnPage(chrome: Script, file: string) {
  const inBrowser: Script = (body, ...args) =>
    chrome(
      `const view = [...WebExtensionPolicy.getByID(ADD_ON).extension.views].findLast(
         ({ uri, xulBrowser }) => uri.filePath === args[0] && xulBrowser?.isConnected);
       if (!view) throw new Error(args[0] + ' is not open.');
       const browser = view.xulBrowser;
       const page = browser.browsingContext.currentWindowGlobal;
       args = args.slice(1);
       ${body}`,
      `/${file}`,
      ...args,
    );

  const run: Script = (body, ...args) =>
    inBrowser(
      `return page.getActor('MarionetteCommands').executeScript(args[0], args[1], { timeout: 120000, newSandbox: true, sandboxName: 'system' })`,
      `return (async (args) => { ${body} })([...arguments])`,
      args,
    );

  const withControl = <Value>(role: Role, name: Name | undefined, body: string, value?: unknown) => {
    const pattern = name instanceof RegExp ? [name.source, name.flags] : null;
    return waitFor(async () => [await run<Value>(FIND + body, ROLES[role], name?.toString(), pattern, value)]).then(
      ([result]) => result as Value,
    );
  };
  const text = () => run<string>('return document.body.innerText');

  return {
    /** The page's own globals, such as `messenger`, are on `window.wrappedJSObject`. */
    run,
    text,
    shows: (wanted: Name) =>
      waitFor(async () => {
        const shown = await text();
        if (typeof wanted === 'string' ? shown.includes(wanted) : wanted.test(shown)) return shown;
        throw new Error(`${file} does not show ${wanted}, but: ${shown}`);
      }),
    /** Evaluates an expression of `element`. */
    read: <Value>(role: Role, name: Name | undefined, expression: string) =>
      withControl<Value>(role, name, `return ${expression}`),
    click: (role: Role, name?: Name) => withControl(role, name, `${AT_REST} element.focus(); element.click()`),
    focus: (role: Role, name?: Name) => withControl(role, name, 'element.focus()'),
    paste: (name: Name | undefined, value: string) =>
      withControl('textbox', name, 'element.focus(); element.setUserInput(args[3])', value),
    /** A real key press, such as `s` or `ArrowRight`, on what has the focus in this page. */
    async press(key: string) {
      await waitFor(() => inBrowser('browser.focus()').then(() => run('return document.hasFocus()')));
      await inBrowser('press(args[0], browser.ownerDocument.defaultView)', key);
    },

    /** The page alone, from top to bottom. This is the way to see the popup. */
    async screenshot(path: string) {
      const size = await run(
        'const { scrollWidth, scrollHeight } = document.documentElement; return [scrollWidth, scrollHeight]',
      );
      const png = await inBrowser<string>(
        `const bitmap = await page.drawSnapshot(new window.DOMRect(0, 0, ...args[0]), window.devicePixelRatio, 'white');
         const canvas = Object.assign(window.document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas'),
           { width: bitmap.width, height: bitmap.height });
         canvas.getContext('2d').drawImage(bitmap, 0, 0);
         return canvas.toDataURL().split(',')[1];`,
        size,
      );
      writeFileSync(path, png, 'base64');
    },
  };
}

export type AddOnPage = ReturnType<typeof addOnPage>;
