/** SVG neither wraps nor shortens text, so labels are measured here. */
const ruler = document.createElement('canvas').getContext('2d');

export function textWidth(text: string, isBold = false): number {
  if (!ruler) return text.length * 7;
  ruler.font = `${isBold ? '600 11.5px' : '400 11px'} 'Inter Variable', sans-serif`;
  return ruler.measureText(text).width;
}

/** As much of the text as fits, or nothing if that would be too little to read. */
export function fitted(text: string, width: number, isBold = false): string {
  if (textWidth(text, isBold) <= width) return text;
  const letters = [...text];
  for (let length = Math.min(letters.length, Math.ceil(width / 3)); length >= 3; length--) {
    const shortened = `${letters.slice(0, length).join('').trimEnd()}…`;
    if (textWidth(shortened, isBold) <= width) return shortened;
  }
  return '';
}

/** A bold label broken at the space that leaves it narrowest. */
export function inTwoLines(text: string): { lines: [string, string]; width: number } {
  const words = text.split(' ');
  const ways = words.map((_, index) => {
    const lines: [string, string] = [words.slice(0, index + 1).join(' '), words.slice(index + 1).join(' ')];
    return { lines, width: Math.max(...lines.map((line) => textWidth(line, true))) };
  });
  return ways.reduce((best, way) => (way.width < best.width ? way : best));
}
