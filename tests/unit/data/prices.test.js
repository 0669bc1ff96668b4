import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPoints } from '../../../components/data/index.ts';

it('reads a price of any size exactly as its plain number', async () => {
  const cents = fc.oneof(
    fc.nat(1e6),
    fc.maxSafeNat().map((n) => n % 1e15),
  );
  const property = fc.asyncProperty(cents, fc.constantFrom(...'$€£'), async (amount, sign) => {
    const plain = String(amount).padStart(3, '0').replace(/..$/, '.$&');
    const grouped = plain.replace(/\B(?=(\d{3})+\.)/g, ',');
    const { y } = await readPoints(`size,price\n1,"${sign}${grouped}"\n2,${sign}3.50`);
    expect([...y]).toEqual([Number(plain), 3.5]);
  });
  await fc.assert(property, { seed: 1 });
});
