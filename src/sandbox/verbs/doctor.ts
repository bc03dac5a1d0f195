import { maskOf } from '../../shared/secrets/credentials';
import { checksReport, checksText } from '../../shared/protocol/setup';
import { own } from '../../shared/text/text';
import { diagnose } from '../checks/doctor';
import { summarized } from '../command/outcome';
import { defineVerb } from './define';

export const doctor = defineVerb({
  name: 'doctor',
  help: { args: '', summary: 'check this sandbox, with a remedy for each problem' },
  needsTab: false,

  async launch({ deployment }) {
    const checks = await diagnose(deployment, deployment.install, maskOf(deployment.settings));
    const report = checksReport(checks);
    return { ...summarized(own(checksText(checks)), report), exitCode: report.ok ? 0 : 1 };
  },
});
