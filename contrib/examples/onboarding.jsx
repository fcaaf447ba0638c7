<>
  <ComponentSet name="Button" flex="row" gap={16}>
    <Component name="State=Default" flex="row" justify="center" w={342} py={16} rounded={14} bg="#4F46E5" onHover="State=Hover">
      <Text name="Label" size={17} weight={600} color="#FFFFFF">Continue</Text>
    </Component>
    <Component name="State=Hover" flex="row" justify="center" w={342} py={16} rounded={14} bg="#312E81">
      <Text name="Label" size={17} weight={600} color="#FFFFFF">Continue</Text>
    </Component>
  </ComponentSet>

  <Frame name="Splash" flow="Onboarding" w={390} h={844} flex="col" items="center" justify="center" bg="#4F46E5"
    onTimeout={{ to: "Welcome", after: 1, transition: "dissolve" }}>
    <Text size={44} weight={700} color="#FFFFFF">Trailhead</Text>
  </Frame>

  <Frame name="Welcome" w={390} h={844} flex="col" justify="end" gap={16} p={24} pb={48} bg="#FFFFFF">
    <Rect w="fill" h={420} rounded={24} bg="linear-gradient(160deg, #C7D2FE, #A7F3D0)" />
    <Text size={32} weight={700} color="#111827">Find your next walk</Text>
    <Text w="fill" size={17} color="#4B5563">Routes near you, with maps that work offline.</Text>
    <Instance of="Button" onClick={{ to: "Trails", transition: "push-left" }} />
  </Frame>

  <Frame name="Trails" w={390} h={844} flex="col" scroll="vertical" bg="#F3F4F6">
    <Frame name="Bar" fixed w="fill" flex="row" justify="between" items="center" p={20} bg="#FFFFFF" shadow="0 1 8 #0000001A">
      <Text size={17} color="#4F46E5" onClick="back">Back</Text>
      <Text size={17} weight={600} color="#111827">Trails</Text>
      <Text size={17} color="#4F46E5" onClick={{ overlay: "Filter", transition: "move-in-top" }}>Filter</Text>
    </Frame>
    <Frame name="List" w="fill" flex="col" gap={12} p={16}>
      {Array.from({ length: 20 }, (_, i) => (
        <Frame name="Row" w="fill" flex="col" gap={4} p={16} rounded={12} bg="#FFFFFF" onClick={{ to: "Trail", transition: "slide-in-left" }}>
          <Text size={17} weight={600} color="#111827">Trail {i + 1}</Text>
          <Text size={14} color="#4B5563">{3 + i} km</Text>
        </Frame>
      ))}
    </Frame>
  </Frame>

  <Frame name="Trail" w={390} h={844} flex="col" gap={16} p={20} bg="#FFFFFF">
    <Text size={17} color="#4F46E5" onClick="back">Back</Text>
    <Rect w="fill" h={280} rounded={16} bg="#A7F3D0" />
    <Text size={28} weight={700} color="#111827">Ridge loop</Text>
  </Frame>

  <Frame name="Filter" w={390} flex="col" gap={20} p={24} pb={48} roundedTL={20} roundedTR={20} bg="#FFFFFF"
    overlayPosition="bottom" backdrop="#00000066" closeOnClickOutside>
    <Text size={20} weight={700} color="#111827">Distance</Text>
    <Text size={17} color="#111827" onClick="close">Under 5 km</Text>
    <Text size={17} color="#111827" onClick="close">Any distance</Text>
  </Frame>
</>
