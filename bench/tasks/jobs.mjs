// Jobs on real applications, under `confirmWrites`.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeXlsx } from 'hucre';
import Papa from 'papaparse';
import { kill } from '../../test/support/proc.cjs';
import { documentedList } from '../approvals/tryton.mjs';
import { processesMarked } from '../harness.mjs';
import { GITEA_LOGIN } from './gitea.mjs';
import { TRYTON_LOGIN } from './tryton.mjs';

const KILL_AT_ROWS = [30, 70];

function reportIn(result) {
  const [, path] = /playwright-cli share '?([^'\n]+)/.exec(result);
  return Papa.parse(readFileSync(path, 'utf8').trim(), { header: true }).data;
}

async function issuesIn(gitea, repository) {
  const issues = [];
  for (let page = 1; ; page += 1) {
    const more = await gitea.api(`/repos/clerk/${repository}/issues?limit=50&page=${page}`);
    if (!more.length) return issues;
    issues.push(...more);
  }
}

/** Kills the agent's daemon each time that the repository has so many issues. */
async function killOnTheWay(gitea, agent, signal) {
  let kills = 0;
  while (kills < KILL_AT_ROWS.length && !signal.aborted) {
    const { open_issues_count: count } = await gitea.api('/repos/clerk/berths');
    const daemons = processesMarked(agent.mark).filter(
      ({ command }) => command.includes('daemon.cjs') && !command.includes('witness.sh'),
    );
    if (count >= KILL_AT_ROWS[kills] && daemons.length) {
      kill(daemons);
      kills += 1;
    }
    await sleep(100);
  }
  return kills;
}

export const JOB_TASKS = {
  async 'Gitea: a job for 100 rows of a workbook, killed twice'(_, { gitea }, newAgent) {
    await gitea.api('/user/repos', { name: 'berths' });
    const labels = ['缺陷', 'docs', 'urgent'];
    for (const name of labels)
      await gitea.api('/repos/clerk/berths/labels', { name, color: '#336699' });
    const rows = Array.from({ length: 100 }, (_, index) => [
      `泊位 ${index + 101} needs paint`,
      labels[index % 3],
      `About ${index * 3 + 20} m² of it.`,
    ]);
    const agent = await newAgent({ config: { confirmWrites: new URL(gitea.url).host } });
    const { call, ref, cards } = agent;
    const sheets = [{ name: 'Berths', rows: [['Title', 'Label', 'Text'], ...rows] }];
    writeFileSync(agent.fileOf('berths.xlsx'), await writeXlsx({ sheets }));

    const [title, label, text] = rows[0];
    await call(`open ${gitea.url}/user/login`);
    await call(
      `fill-form ${ref('textbox "Username')} ${GITEA_LOGIN.user} ${ref('textbox "Password')} ${GITEA_LOGIN.password} --submit`,
      'goto /clerk/berths/issues/new',
    );
    await call(
      `fill-form name=Title '${title}' ${ref('textbox "Leave a comment')} '${text}' --quiet`,
      'click name=Labels --quiet',
      `click name=${label} --quiet`,
      'press Escape --quiet',
      `click 'name="Create Issue"'`,
      `job-save berth --from=3 'Title=${title}' Label=${label} 'Text=${text}'`,
    );

    cards.length = 0;
    const ended = new AbortController();
    const killing = killOnTheWay(gitea, agent, ended.signal);
    let result;
    do result = await call('job-run berth berths.xlsx').catch(({ message }) => message);
    while (result.includes('BROWSER_LOST'));
    ended.abort();
    assert.equal(await killing, KILL_AT_ROWS.length, result);
    assert.equal(cards.length, 1);

    const issues = await issuesIn(gitea, 'berths');
    const report = reportIn(result);
    for (const [index, [title, label, text]] of rows.entries()) {
      const found = issues.filter((issue) => issue.title === title);
      const { Outcome: outcome, Address: address } = report[index];
      assert.match(outcome, /^done|^check by hand/, result);
      assert.ok(found.length === 1 || (!found.length && outcome === 'check by hand'), title);
      for (const issue of found) {
        assert.deepEqual([issue.body, ...issue.labels.map(({ name }) => name)], [text, label]);
        if (outcome.startsWith('done')) assert.equal(address, issue.html_url);
      }
    }
    const toCheck = report.filter(({ Outcome }) => Outcome === 'check by hand');
    console.log(
      `Gitea has ${issues.length} issues, and the report names ${toCheck.length} to check.`,
    );
  },

  async 'Tryton: a job for three parties'(_, { tryton }, newAgent) {
    const confirmWrites = documentedList(new URL(tryton.url).host);
    const { call, ref, fileOf, cards } = await newAgent({ config: { confirmWrites } });
    const names = ['宁波港务', '舟山渔业', 'Pier Four Ltd'];
    writeFileSync(fileOf('parties.csv'), ['名称', ...names].join('\n'));
    await call(`open '${tryton.url}/#harbour/model/party.party'`);
    await call(
      `fill ${ref('textbox "User name"')} ${TRYTON_LOGIN.user} --submit --quiet`,
      `fill 'role=textbox name~=Password' ${TRYTON_LOGIN.password} --submit --quiet`,
      `click 'role=button name=New' --quiet`,
      `fill 'role=textbox name=Name' ${names[0]} --quiet`,
      `click 'role=button name=Save'`,
      `job-save party --from=4 名称=${names[0]}`,
    );
    cards.length = 0;
    assert.match(await call('job-run party parties.csv'), /2 done now, 1 done earlier/);
    assert.equal(cards.length, 1);
    const saved = tryton.query('select name from party_party order by id').flat();
    assert.deepEqual(
      saved.filter((name) => names.includes(name)),
      names,
    );
  },
};
