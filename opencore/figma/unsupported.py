"""Members of Figma's Plugin API that throw "not supported", grouped by the reason."""

NODE_MEMBERS = {
    "Motion and 3D": """animationStyles animations applyAnimationStyle applyManualKeyframeTrack manualKeyframeTracks
        removeAnimationStyle removeManualKeyframeTrack setTimelineDuration timelines scene3d transform3d
        transformOrigin""",
    "Not drawn or laid out": """complexStrokeProperties variableWidthStrokeProperties documentColorProfile
        GROUP.backgrounds GROUP.backgroundStyleId""",
    "FigJam, Slides and widgets": "attachedConnectors stuckNodes findWidgetNodesByWidgetId focusedSlide",
    "Figma's servers and Dev Mode": """addDevResourceAsync deleteDevResourceAsync editDevResourceAsync
        getDevResourcesAsync setDevResourcePreviewAsync inferredAutoLayout inferredVariables
        isAsset addMeasurement deleteMeasurement editMeasurement getMeasurements getMeasurementsForNode""",
    "A running editor": "on once off focusedNode selectedTextRange",
}
FIGMA_MEMBERS = {
    "Motion and shaders": """motion createCustomAnimationStyle getLocalCustomAnimationStyles
        getLocalCustomAnimationStylesAsync moveLocalCustomAnimationFolderAfter moveLocalCustomAnimationStyleAfter
        importShaderById listAvailableShaders loadBrushesAsync""",
    "Node types that are kept, but not created": """createCanvasRow createCodeBlock createConnector createGif
        createLinkPreviewAsync createShapeWithText createSlide createSlideRow createSticky createTable createTextPath
        createVideoAsync createNodeFromJSXAsync transformGroup getCanvasGrid setCanvasGrid getSlideGrid setSlideGrid
        moveNodesToCoord buzz""",
    "The network and Figma's servers": """activeUsers annotations clientStorage constants createImageAsync currentUser
        devResources payments saveVersionHistoryAsync teamLibrary getFileThumbnailNode getFileThumbnailNodeAsync
        setFileThumbnailNodeAsync""",
    "A running editor": """codegen command off on once openExternal parameters pluginId
        showUI textreview timer triggerUndo ui vscode widgetId""",
}


def names(groups: dict[str, str]) -> frozenset[str]:
    return frozenset(name for members in groups.values() for name in members.split())
