[Setup]
AppId={identifier}
AppName={title}
AppVersion={version}
AppComments={en[summary]}
DefaultDirName={{autopf}}\{title}
DisableDirPage=yes
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion={windows[oldest]}
InfoBeforeFile=microphone.txt
SetupIconFile=runtime\icon.ico
UninstallDisplayIcon={{app}}\icon.ico
Compression=lzma2/{compression}
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not stay beside the new ones.
Type: filesandordirs; Name: "{{app}}\Lib"

[Files]
Source: "runtime\*"; DestDir: "{{app}}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{{autoprograms}}\{title}"; Filename: "{{app}}\pythonw.exe"; Parameters: "-IB ""{{app}}\launch.py"""; WorkingDir: "{{userdocs}}"; IconFilename: "{{app}}\icon.ico"
Name: "{{autoprograms}}\{title} command line"; Filename: "{{cmd}}"; Parameters: "/k set ""PATH={{app}}\command;%PATH%"""; WorkingDir: "{{userdocs}}"

[Run]
Filename: "{{app}}\pythonw.exe"; Parameters: "-IB ""{{app}}\launch.py"""; Description: "Open {title}"; Flags: postinstall nowait skipifsilent
