import { timeAxis } from './timeAxis';

const june = (day: number, hour: number, minute: number) =>
  new Date(2025, 5, day, hour, minute).getTime();

describe('timeAxis', () => {
  it('marks every ten minutes of an hour', () => {
    expect(timeAxis(june(15, 11, 7), june(15, 12, 7)).ticks).toEqual(
      [10, 20, 30, 40, 50, 60].map(minute => june(15, 11, minute)),
    );
  });

  it("marks each of a week's midnights", () => {
    expect(timeAxis(june(8, 11, 7), june(15, 11, 7)).ticks).toEqual(
      [9, 10, 11, 12, 13, 14, 15].map(day => june(day, 0, 0)),
    );
  });
});
