// A settings form made of instances. It needs the variables of settings.js.
const looks = {
  Primary: { Default: ["$accent", "$on-accent"], Hover: ["$accent-strong", "$on-accent"], Disabled: ["$line", "$muted"] },
  Secondary: { Default: ["$surface", "$ink"], Hover: ["$canvas", "$ink"], Disabled: ["$surface", "$muted"] },
};
const Label = ({ children, ...rest }) => (
  <Text name="Label" size={14} lineHeight={20} color="$ink" componentPropertyReferences={{ characters: "Label" }} {...rest}>{children}</Text>
);

<>
  <Component name="Icon/Plus" w={16} h={16}>
    <Vector name="Plus" d="M7 2h2v5h5v2H9v5H7V9H2V7h5z" bg="$ink" />
  </Component>
  <ComponentSet name="Button" properties={{ Label: "Button", "Show icon": false }}>
    {Object.entries(looks).flatMap(([variant, states]) => ["Medium", "Small"].flatMap((size) =>
      Object.entries(states).map(([state, [bg, color]]) => (
        <Component name={`Variant=${variant}, Size=${size}, State=${state}`} flex="row" items="center" justify="center" gap={8}
          h={size === "Small" ? 32 : 40} px={size === "Small" ? 12 : 16} rounded="$radius/control" bg={bg}
          stroke={variant === "Secondary" ? "$line" : undefined}>
          <Instance of="Icon/Plus" name="Icon" visible={false} overrides={{ "Plus:bg": color }} componentPropertyReferences={{ visible: "Show icon" }} />
          <Label weight={600} color={color}>Button</Label>
        </Component>
      ))))}
  </ComponentSet>
  <ComponentSet name="Text field" properties={{ Label: "Label", Hint: "Hint", "Show hint": false }}>
    {["Default", "Focus", "Error"].map((state) => (
      <Component name={`State=${state}`} flex="col" w={320} gap={6}>
        <Label weight={500}>Label</Label>
        <Frame name="Box" flex="row" w="fill" h={40} px={12} items="center" rounded="$radius/control" bg="$surface"
          stroke={{ Default: "$line", Focus: "$accent", Error: "$danger" }[state]} strokeWidth={state === "Focus" ? 2 : 1}>
          <Text name="Value" w="fill" size={14} lineHeight={20} color="$muted">Placeholder</Text>
        </Frame>
        <Text name="Hint" w="fill" size={12} lineHeight={16} visible={false} color={state === "Error" ? "$danger" : "$muted"}
          componentPropertyReferences={{ characters: "Hint", visible: "Show hint" }}>Hint</Text>
      </Component>
    ))}
  </ComponentSet>
  <ComponentSet name="Checkbox" properties={{ Label: "Label" }}>
    {[false, true].map((checked) => (
      <Component name={`Checked=${checked}`} flex="row" items="center" gap={8}>
        <Frame name="Box" flex="row" items="center" justify="center" w={18} h={18} rounded={4} bg={checked ? "$accent" : "$surface"} stroke={checked ? undefined : "$muted"}>
          {checked && <Vector name="Tick" d="M0 5l1.5-1.5L4 6l6-6 1.5 1.5L4 9z" bg="$on-accent" />}
        </Frame>
        <Label>Label</Label>
      </Component>
    ))}
  </ComponentSet>
  <Frame name="Settings" flex="col" items="center" w={1024} h={760} p={48} bg="$canvas">
    <Frame name="Profile form" flex="col" w={560} p={32} gap="$space/section" rounded={12} bg="$surface" stroke="$line">
      <Frame name="Header" flex="col" w="fill" gap={4}>
        <Text size={24} lineHeight={32} weight={700} color="$ink">Account settings</Text>
        <Text w="fill" size={14} lineHeight={20} color="$muted">Change how you appear to your team.</Text>
      </Frame>
      <Frame name="Fields" flex="col" w="fill" gap={16}>
        <Instance of="Text field" w="fill" Label="Full name" overrides={{ "Value:characters": "Your name" }} />
        <Instance of="Text field" w="fill" Label="Email" Hint="We send receipts here." showHint overrides={{ "Value:characters": "you@example.com" }} />
        <Instance of="Text field" w="fill" State="Error" Label="Password" Hint="Use at least 12 characters." showHint overrides={{ "Value:characters": "New password" }} />
      </Frame>
      <Line name="Divider" w="fill" stroke="$line" />
      <Frame name="Notifications" flex="col" w="fill" gap={12}>
        <Text size={16} lineHeight={24} weight={600} color="$ink">Notifications</Text>
        <Instance of="Checkbox" Checked="true" Label="Product updates" />
        <Instance of="Checkbox" Label="Weekly summary" />
        <Instance of="Button" Variant="Secondary" Size="Small" Label="Add address" showIcon />
      </Frame>
      <Frame name="Footer" flex="row" w="fill" gap={12} items="center">
        <Text name="Privacy link" w="fill" size={14} lineHeight={20} color="$accent" textDecoration="underline">Privacy policy</Text>
        <Instance of="Button" Variant="Secondary" State="Disabled" Label="Reset" />
        <Instance of="Button" Variant="Secondary" Label="Cancel" />
        <Instance of="Button" Label="Save changes" />
      </Frame>
    </Frame>
  </Frame>
</>
