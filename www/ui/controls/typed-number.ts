// Reads numbers as people type them, with decimal commas or thousands separators. The core accepts only digits and a
// decimal point.

import type { Parameter } from "../../engine/types.js";

const WITH_THOUSANDS = /^-?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/;

/**
 * Converts a typed number to the core's format. Text that is not a number is passed on for the core to refuse. Throws
 * if the text could mean two different numbers.
 */
export function typedNumber(typed: string, { kind, limits: [low, high] }: Pick<Parameter, "kind" | "limits">): string {
  const text = typed.replace(/[\s'’_]/g, "").replace("−", "-");
  const asDecimal = text.replace(",", ".");
  const asThousands = text.replace(/[,.]/g, "");
  if (!WITH_THOUSANDS.test(text)) return Number.isNaN(Number(asDecimal)) ? typed.trim() : asDecimal;
  if (kind.type === "whole" || Number.isNaN(Number(asDecimal))) return asThousands;
  const isAllowed = (reading: string) => Number(reading) >= low && Number(reading) <= high;
  if (text.includes(".") || !isAllowed(asThousands)) return asDecimal;
  if (!isAllowed(asDecimal)) return asThousands;
  throw new Error(
    `${text} could mean ${asThousands} or ${Number(asDecimal)}. Type the number that you mean in one of these forms.`,
  );
}

/** Splits a typed list into its values. The list may look like `1,2,4`, `1, 2, 4`, `1 2 4` or `0,1; 0,2`. */
export function typedValues(typed: string, parameter: Pick<Parameter, "kind" | "limits">): string[] {
  const spaced = typed.split(/,?[\s;]+|,$/).filter(Boolean);
  const parts = spaced.length === 1 ? spaced[0].split(",").filter(Boolean) : spaced;
  if (parameter.kind.type === "choice") return parts.flatMap((part) => part.split(","));
  return parts.flatMap((part) => typedNumber(part, parameter).split(","));
}
