/**
 * Words that make a text worth showing. They only add to a result, so a false match costs a line.
 */

export const ERROR_WORDS =
  /\b(errors?|fail(ed|s|ure)?|invalid|declined|denied|rejected|refused|unable|cannot|can['’]t|could ?n[o'’]t|warning)\b|失[败敗]|错误|錯誤|出[错錯]|有[误誤]|[异異]常|[无無][效法]|拒[绝絕]|不能|不足|不正[确確]|超[时時]|警告/i;

export const TOTAL_WORDS =
  /\b((sub)?totals?|sum|balance|amount due)\b|[合总總小共累][计計]|[总總][额額价價数數金]|[余餘][额額]|[应應实實][付收]|共\s*\d/i;
