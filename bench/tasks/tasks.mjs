// An agent's commands for each task. Targets come from earlier results or from the task's own words,
// and the application's data judges the outcome.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { WORDPRESS_LOGIN } from './applications.mjs';
import { GITEA_LOGIN } from './gitea.mjs';
import { TRYTON_LOGIN } from './tryton.mjs';

const FUNCTION_CODE = 'if (msg.payload) {\n  msg.payload = [msg.payload, "seen"];\n}\nreturn msg;';

async function publishPost({ call, ref, named }, wordpress, title) {
  await call(`open ${wordpress.url}/wp-admin/post-new.php`);
  await call(
    `fill-form ${ref('textbox "Username')} ${WORDPRESS_LOGIN.user} ${ref('textbox "Password"')} ${WORDPRESS_LOGIN.password} --submit`,
  );
  await call(`click ${ref('button "Close dialog"')}`);
  await call(
    `click ${named('button', 'Categories')} --quiet`,
    `check 'role=checkbox name="Tides"' --quiet`,
    `fill ${ref('textbox "Add title"')} '${title}' --submit --quiet`,
    `type '## What to expect' --submit --quiet`,
    `type --submit --quiet -- '- High water'`,
    `type 'Low water' --quiet`,
    `click ${named('button', 'Publish')}`,
  );
  assert.match(await call(`click ${ref('+ button "Publish"')}`), /is now live|Post published/);

  const where = `from wp_posts where post_title = '${title}' and post_status = 'publish'`;
  assert.match(
    wordpress.query(`select post_content ${where}`),
    /<h2>What to expect<\/h2>[^]*<ul>[^]*<li>High water<\/li>[^]*<li>Low water<\/li>/,
  );
  const categories = `select name from wp_terms join wp_term_relationships on term_id = term_taxonomy_id where object_id = (select ID ${where})`;
  assert.match(wordpress.query(categories), /Tides/);
}

export const TASKS = {
  'WordPress: publish a post': (agent, { wordpress }) =>
    publishPost(agent, wordpress, 'Spring tides'),

  async 'WordPress: four pages as one CSV'({ call, named, fileOf }, { wordpress }) {
    await call('goto /wp-admin/edit.php');
    await call(`read --csv --next=${named('link', 'Next page')} > posts.csv`);

    const { data, meta } = Papa.parse(readFileSync(fileOf('posts.csv'), 'utf8'), {
      header: true,
      skipEmptyLines: true,
    });
    assert.equal(meta.renamedHeaders, null, `Two headings are the same: ${meta.fields}`);
    const titles = wordpress.query(
      `select post_title from wp_posts where post_type = 'post' and post_status = 'publish' order by post_date desc`,
    );
    assert.deepEqual(
      data.map(({ Title }) => Title),
      titles.replace(/^=/m, "'=").split('\n'),
    );
  },

  async 'WordPress: quick-edit a post'({ call, ref }, { wordpress }) {
    await call(
      'goto /wp-admin/edit.php --quiet',
      `fill role=searchbox 'Harbour note 12' --submit --quiet`,
      `query 'role=row name~="Harbour note 12"'`,
    );
    await call(`click ${ref('button "Quick edit')}`);
    await call(
      `fill ${ref('textbox "Title"')} 'Harbour note twelve' --quiet`,
      `click ${ref('button "Update"')}`,
    );
    assert.equal(
      wordpress.query(`select post_title from wp_posts where post_name = 'harbour-note-12'`),
      'Harbour note twelve',
    );
  },

  async "Python's manual: what does os.makedirs raise for a folder that exists?"(
    { call },
    { python },
  ) {
    const answer = await call(
      `open ${python.url}/library/os.html --quiet`,
      `read | grep -m1 -A10 '^os.makedirs('`,
    );
    assert.match(answer, /exist\S*ok\S* is `False`[^\n]*FileExistsError/);
  },

  async 'Node-RED: build and deploy a flow'({ call, ref, named }, { nodeRed }) {
    await call(`open ${nodeRed.url}`);
    const [inject, code, debug] = ['inject', 'function', 'debug'].map((name) =>
      ref(`[draggable]: ${name}`),
    );
    await call(
      `drag ${inject} 330,200 --quiet`,
      `drag ${code} 550,200 --quiet`,
      `drag ${debug} 770,200`,
    );
    const port = (kind, node) => ref(`port-${kind}`, `: ${node}`);
    await call(
      `drag ${port('output', 'timestamp')} ${port('input', 'function 1')} --quiet`,
      `drag ${port('output', 'function 1')} ${port('input', 'debug 1')} --quiet`,
      `dblclick ${ref('[draggable]: function 1')}`,
    );
    await call(
      `fill ${ref('textbox "Editor content"')} '${FUNCTION_CODE}' --quiet`,
      `click ${ref('button "Done"')} --quiet`,
      `click ${named('link', 'Deploy')}`,
    );

    const nodes = Object.fromEntries((await nodeRed.flows()).map((node) => [node.type, node]));
    assert.deepEqual(
      [nodes.inject.wires, nodes.function.wires],
      [[[nodes.function.id]], [[nodes.debug.id]]],
    );
    assert.equal(nodes.function.func, FUNCTION_CODE);
  },

  async 'WordPress: publish a post under confirmWrites'(_, { wordpress }, newAgent) {
    const { host } = new URL(wordpress.url);
    const agent = await newAgent({
      config: { confirmWrites: `${host}, !${host}/wp-admin/admin-ajax.php` },
    });
    // The editor's guide and its panels are then as on a first visit.
    wordpress.query(`delete from wp_usermeta where meta_key = 'wp_persisted_preferences'`);
    await publishPost(agent, wordpress, 'Neap tides');
    console.log(
      `The person was asked about:\n${agent.cards.flatMap((card) => card.match(/\b(POST|PUT|DELETE) \S+/g)).join('\n')}`,
    );
  },

  async 'Gitea: fifteen issues from a CSV, and their list'({ call, ref, fileOf }, { gitea }) {
    const rows = Array.from({ length: 15 }, (_, index) => [
      `泊位 ${index + 101} needs paint`,
      ['缺陷', 'docs', 'urgent'][index % 3],
    ]);
    writeFileSync(fileOf('issues.csv'), `${Papa.unparse(rows, { newline: '\n' })}\n`);
    await call(`open ${gitea.url}/user/login`);
    await call(
      `fill-form ${ref('textbox "Username')} ${GITEA_LOGIN.user} ${ref('textbox "Password')} ${GITEA_LOGIN.password} --submit --quiet`,
      'goto /clerk/harbour/issues/new',
    );
    const started = Date.now();
    await call(`status --quiet && while IFS=, read -r title label; do
      playwright-cli goto /clerk/harbour/issues/new --quiet &&
      playwright-cli click 'name="Labels"' --quiet && playwright-cli click "name=$label" --quiet &&
      playwright-cli fill name=Title "$title" --submit --quiet || exit 1
    done < issues.csv`);
    console.log(
      `Gitea took ${Math.round((Date.now() - started) / rows.length)} ms for each issue.`,
    );
    const issues = await gitea.api('/repos/clerk/harbour/issues');
    assert.deepEqual(
      issues.reverse().map(({ title, labels }) => [title, ...labels.map(({ name }) => name)]),
      rows,
    );

    const list = await call('goto /clerk/harbour/issues --quiet', 'read --next=name=Next');
    assert.deepEqual(
      list.match(/泊位 \d+ needs paint/g).reverse(),
      rows.map(([title]) => title),
    );
  },

  async 'Gitea: sign in once, with a second factor'(_, { gitea }, newAgent) {
    const { user, password, otpauth } = await gitea.addTwoFactorUser();
    const config = {
      rememberLogins: '127.0.0.1',
      loginKey: 'nine harbour lanterns',
      secrets: Object.entries({ password, code: otpauth }).map(([name, value]) => ({
        name,
        value,
        origins: '127.0.0.1',
      })),
    };
    const open = `open ${gitea.url}/user/settings`;
    const first = await newAgent({ config, userId: 'ada' });
    await first.call(open);
    await first.call(
      `fill ${first.ref('textbox "Username')} ${user} --quiet`,
      `fill ${first.ref('textbox "Password')} --secret=password --submit`,
    );
    const signedIn = /Page URL: \S+\/user\/settings$/m;
    assert.match(
      await first.call(`fill ${first.ref('"Passcode')} --secret=code --submit`),
      signedIn,
    );
    await first.call('close');

    assert.match(await (await newAgent({ config, userId: 'ada' })).call(open), signedIn);
    assert.match(
      await (await newAgent({ config, userId: 'bo' })).call(open),
      /Page URL: \S+\/user\/login/,
    );
  },

  async 'Tryton: an order with five lines from a CSV'({ call, ref, named, fileOf }, { tryton }) {
    const lines = [
      ['Green tea', 12, 4.25],
      ['龙井茶', 3, 38],
      ['Green tea, organic', 5, 6],
      ['茶杯', 24, 3.5],
      ['Teapot', 1, 22],
    ];
    const fields = ['Product', 'Quantity', 'Unit Price'];
    writeFileSync(fileOf('lines.csv'), Papa.unparse({ fields, data: lines }));
    await call(`open '${tryton.url}/#harbour/model/sale.sale'`);
    await call(
      `fill ${ref('textbox "User name"')} ${TRYTON_LOGIN.user} --submit --quiet`,
      `fill 'role=textbox name~=Password' ${TRYTON_LOGIN.password} --submit`,
    );
    await call(
      `click ${named('button', 'New')} --quiet`,
      `fill-form name=Party 杭州西湖茶业 'name=Sale Date' 2031-03-04 --quiet`,
      `query 'role=columnheader name=Product'`,
      `query 'role=button name=New'`,
    );
    await call(
      `fill-rows ${ref('columnheader "Product"')} lines.csv --add=${ref('(in row "Lines')}`,
      `click name=Save`,
    );

    assert.deepEqual(
      tryton.query(
        'select name, sale_date from sale_sale join party_party on party_party.id = party',
      ),
      [['杭州西湖茶业', '2031-03-04']],
    );
    assert.deepEqual(
      tryton.query(`select name, quantity, cast(unit_price as real) from sale_line
        left join product_product on product_product.id = product
        left join product_template on product_template.id = template
        order by sequence, sale_line.id`),
      lines,
    );
  },
};
