import { useAgent } from '../support/platform';
import { useSite } from '../support/site';

const DROP_DOWNS = `<script>
    function offer(field, names) {
      list.replaceChildren(...names.map((name) => Object.assign(document.createElement('li'), { role: 'option', textContent: name,
        onclick() { top.picked.push(name); field.ariaExpanded = 'false'; list.replaceChildren(); } })));
      field.ariaExpanded = 'true';
    }
    const suggest = (field) => setTimeout(() => offer(field, ['Lima', 'Limassol'].filter((name) => name.startsWith(field.value))), 200);
    window.picked = [];
  </script>
  <form onsubmit="event.preventDefault(); picked.push('submitted')"><input role=combobox aria-label=City oninput="suggest(this)"></form>
  <search><input role=combobox aria-label=Find oninput="suggest(this)"></search>
  <div role=combobox aria-label=Tea onclick="this.ariaExpanded === 'true' ? (list.replaceChildren(), this.ariaExpanded = 'false') : offer(this, ['Green', 'Black'])">Pick</div>
  <select aria-label=Native><option>Green<option>Black</select><ul id=list role=listbox></ul>`;

const site = useSite({
  '/drop-downs': DROP_DOWNS,
  '/framed': '<script>window.picked = []</script><iframe src=/drop-downs height=400></iframe>',
  '/toggles': `<style>.hidden { position: absolute; opacity: 0; pointer-events: none } label { cursor: pointer }</style>
    <label><input id=inside type=checkbox class=hidden><span>Inside</span></label>
    <p><input id=beside type=radio class=hidden><label for=beside>Beside</label></p>
    <p onclick="this.remove()" id=decoy><input type=checkbox class=hidden aria-label=Bare><button>Bare</button></p>
    <input aria-label=Date readonly><input aria-label=Code disabled>`,
});
const t = useAgent();
beforeAll(() => t.agent.ok(`open ${site.url}`));

describe.each(['/drop-downs', '/framed'])('drawn drop-downs on %s', (path) => {
  beforeEach(() => t.agent.ok(`goto ${path}`));

  test('fill-form and select pick the option, with code that does the same', async () => {
    expect(await t.agent.ok('fill-form name=City Lima name=Tea Black')).toMatch(
      /City: set\n.*Tea: NOT READ BACK/,
    );
    const before = await t.agent.ok('steps --code');
    await t.agent.ok('select name=Tea Green');
    const code = (await t.agent.ok('steps --code'))
      .slice(before.lastIndexOf('});'))
      .replace(/.*expect\(.*|\}\);\n$/g, '');
    await t.agent.ok('select name=City --label=Limassol');
    expect(await t.agent.value('picked')).toEqual(['Lima', 'Black', 'Green', 'Limassol']);
    await t.agent.ok(`run-code "$(cat <<'END'\nasync (page) => { ${code} }\nEND\n)"`);
    expect(await t.agent.value('picked.slice(4)')).toEqual(['Green']);
  });

  test('a miss lists the options, and closes the list', async () => {
    expect(await t.agent.fails('select name=Tea Red')).toContain(
      'No option "Red". Options: "Green", "Black". It is as it was.',
    );
    expect(await t.agent.ok('query role=option')).not.toMatch(/option "Green" \[ref/);
    await t.agent.ok('select name=Tea Black');
    expect(await t.agent.ok('fill-form name=City Lim')).toContain(
      'holds the typed text, and was not given a choice. No option "Lim". Options: "Lima", "Limassol"',
    );
    expect(await t.agent.value('picked')).toEqual(['Black']);
  });
});

test('a search box and an emptied type-ahead only take the text', async () => {
  await t.agent.ok('goto /drop-downs');
  expect(await t.agent.ok(`fill-form name=Find Lima name=City ''`)).toMatch(
    /Find: set\n.*City: set/,
  );
  await t.agent.ok('fill-form name=City Lima --submit');
  expect(await t.agent.value('picked')).toEqual(['submitted']);
});

test('a drawn option is the target, not its twin in a native select', async () => {
  await t.agent.ok('goto /drop-downs');
  await t.agent.ok('click name=Tea');
  await t.agent.ok(`click 'role=option name=Black'`);
  expect(await t.agent.value('picked')).toEqual(['Black']);
});

test('a hidden checkbox or radio button is set through its label, and through nothing else', async () => {
  await t.agent.ok('goto /toggles');
  await t.agent.ok(`check 'role=checkbox name=Inside'`);
  await t.agent.ok(`fill-form 'role=checkbox name=Inside' true 'role=radio name=Beside' true`);
  expect(await t.agent.fails(`click 'role=checkbox name=Bare'`)).toContain('takes no clicks');
  expect(await t.agent.value('[inside.checked, beside.checked, decoy.isConnected]')).toEqual([
    true,
    true,
    true,
  ]);
});

test('a field that cannot be set says why', async () => {
  await t.agent.ok('goto /toggles');
  expect(await t.agent.fails('fill name=Date 2020-01-02')).toContain(
    'read-only. If it is a picker, click it',
  );
  expect(await t.agent.fails('fill-form name=Code x')).toMatch(/Code: FAILED.*is disabled/);
  expect(await t.agent.fails('select name=Date x')).toContain('Options: none shown');
});
