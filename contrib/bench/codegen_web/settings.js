// The variables of settings.jsx, in a light and a dark mode.
const theme = figma.variables.createVariableCollection("Theme");
theme.renameMode(theme.defaultModeId, "Light");
const modes = [theme.defaultModeId, theme.addMode("Dark")];
const values = {
  canvas: ["#f1f5f9", "#020617"],
  surface: ["#ffffff", "#0f172a"],
  ink: ["#0f172a", "#f8fafc"],
  muted: ["#64748b", "#94a3b8"],
  line: ["#cbd5e1", "#334155"],
  accent: ["#4f46e5", "#818cf8"],
  "accent-strong": ["#3730a3", "#a5b4fc"],
  "on-accent": ["#ffffff", "#020617"],
  danger: ["#b91c1c", "#f87171"],
  "radius/control": [8, 8],
  "space/section": [24, 24],
};
for (const [name, pair] of Object.entries(values)) {
  const isNumber = typeof pair[0] === "number";
  const variable = figma.variables.createVariable(name, theme, isNumber ? "FLOAT" : "COLOR");
  pair.forEach((value, index) => variable.setValueForMode(modes[index], isNumber ? value : figma.util.rgba(value)));
}
