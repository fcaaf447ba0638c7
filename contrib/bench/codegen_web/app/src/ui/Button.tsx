import type { ReactNode } from "react";

type Props = { variant?: "primary" | "secondary"; size?: "sm" | "md"; disabled?: boolean; children: ReactNode };

export function Button({ variant = "primary", size = "md", disabled, children }: Props) {
  const look = variant === "primary" ? "bg-accent text-on-accent" : "text-ink ring ring-line ring-inset";
  return (
    <button data-own={`${variant} ${size}`} disabled={disabled} className={`rounded-control text-sm font-semibold ${look} ${size === "sm" ? "h-8 px-3" : "h-10 px-4"}`}>
      {children}
    </button>
  );
}
