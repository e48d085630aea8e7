import TOKENS from "../../../../../web/styles/tokens.css";

export const STYLE = `${TOKENS}
* { box-sizing: border-box; margin: 0; }
body {
  min-height: 100dvh; padding: max(40px, 14vh) 20px 40px; background: var(--page); color: var(--text);
  font: 14px/1.5 var(--sans); -webkit-font-smoothing: antialiased;
  overflow-wrap: anywhere;
}
header, main, footer { max-width: 400px; margin-inline: auto; }
header { display: flex; gap: 9px; align-items: center; justify-content: center; font-size: 15px; font-weight: 600; }
main {
  display: grid; gap: 20px; margin-block: 24px 20px; padding: 32px;
  background: var(--card); border: 1px solid var(--line); border-radius: 12px; box-shadow: var(--shadow);
}
footer { color: var(--muted); font-size: 13px; text-align: center; }
h1 { font-size: 19px; font-weight: 600; line-height: 1.3; letter-spacing: -0.015em; }
p, small { text-wrap: pretty; }
h1 + p { margin-top: 6px; }
p, small, dt { color: var(--muted); }
small { font-size: 12.5px; font-weight: 400; }
strong { color: var(--text); font-weight: 500; }
code { font: 12.5px var(--mono); color: var(--text); }
p code { white-space: nowrap; }
a { color: var(--link); text-underline-offset: 2px; }
form { display: grid; gap: 16px; }
label { display: grid; gap: 6px; font-size: 13px; font-weight: 500; }
input, button, .button {
  width: 100%; min-height: 38px; padding: 0 12px; border: 1px solid var(--edge); border-radius: var(--radius);
  background: var(--field); color: inherit; font: inherit; font-size: 14px;
}
input { font-weight: 400; }
input[readonly] { background: var(--hover); border-color: var(--line); color: var(--muted); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
input:focus-visible { outline: 1px solid var(--link); outline-offset: 0; border-color: var(--link); }
button, .button {
  display: grid; place-items: center; background: none; font-weight: 500; text-decoration: none; cursor: pointer;
  transition: background-color 0.1s;
}
button:hover, .button:hover { background: var(--hover); }
.primary { background: var(--accent); border-color: transparent; color: #fff; }
.primary:hover { background: var(--accent-hover); }
form:not(.choice) > .primary { margin-top: 4px; }
.choice { display: grid; grid-template-columns: 1fr 1fr; gap: 10px; }
.or { display: flex; gap: 12px; align-items: center; font-size: 12.5px; }
.or::before, .or::after { content: ""; flex: 1; border-top: 1px solid var(--line); }
.alert {
  padding: 10px 12px; border-radius: var(--radius); background: color-mix(in srgb, var(--red) 8%, transparent);
  color: var(--red); font-size: 13px;
}
.code { padding: 12px; font: 500 22px var(--mono); letter-spacing: 0.14em; text-align: center; }
input.code { text-transform: uppercase; }
p.code { border-radius: var(--radius); background: var(--hover); color: var(--text); }
ul { padding: 0; border: 1px solid var(--line); border-radius: 8px; list-style: none; }
li { display: grid; gap: 1px; padding: 10px 14px; }
li + li { border-top: 1px solid var(--line); }
.row { grid-template-columns: 1fr auto; gap: 12px; align-items: center; }
.row div { display: grid; }
.row button { min-height: 30px; font-size: 13px; }
footer form { display: inline; }
footer button {
  display: inline; width: auto; min-height: 0; padding: 0; border: 0; color: var(--link); font: inherit;
}
footer button:hover { background: none; text-decoration: underline; }
@media (max-width: 480px) {
  body { padding: 32px 16px; }
  main { padding: 24px 20px; }
  input, button, .button { min-height: 44px; }
  input { font-size: 16px; }
}
`;
