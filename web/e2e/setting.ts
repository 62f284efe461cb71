/** A variable that test/console sets. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run the specs with \`go test ./test/console\`.`);
  return value;
}
